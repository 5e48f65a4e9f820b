"""Invitations, the host's choice of seats, and blocks at a waiting table."""

from game_svc.storage import schema
from game_svc.storage.players import set_banned, set_relation
from tests.game_svc.client import column, refused


def tables_of(player):
    return column(player.ListMyGames()["games"], "id")


def test_a_refused_invitation_says_so_and_leaves_no_table(club):
    ada, bob = club.account(), club.account()
    bob.SetRelation(player_id=ada.id, relation="blocked")
    table = {"rules": "letterio", "opponents": ["open"]}
    for name, code in (ada.name, "bad_request"), (bob.name, "forbidden"), ("Nobody", "not_found"):
        with refused(code):
            ada.CreateGame(**table, invite=name)
    assert tables_of(ada) == []
    with refused("bad_request", "yourself"):
        ada.InvitePlayer(game_id=ada.create(), name=ada.name)


def test_a_kept_seat_is_shown_to_anyone_until_the_invitation_is_withdrawn(club):
    ada, bob = club.guest(), club.account()
    game = ada.CreateGame(rules="letterio", opponents=["open"], invite=bob.name)["id"]
    assert column(club.anyone.view(game)["seats"], "invited") == [None, bob.name]
    (summary,) = bob.ListMyGames()["games"]
    assert (summary["invited"], column(summary["seats"], "invited")) == (True, [None, bob.name])
    with refused("table_full", "kept for an invited player"):
        club.guest().JoinGame(game_id=game)

    view = ada.SetSeat(game_id=game, seat=1, opponent="open", occupant=bob.name)
    assert (column(view["seats"], "invited"), tables_of(bob)) == ([None, None], [])


def test_a_block_from_either_side_ends_an_invitation(club):
    for inviter_blocks in (False, True):
        ada, bob = club.account(), club.account()
        game = ada.CreateGame(rules="letterio", opponents=["open"], invite=bob.name)["id"]
        blocker, other = (ada, bob) if inviter_blocks else (bob, ada)
        blocker.SetRelation(player_id=other.id, relation="blocked")
        assert (tables_of(ada), tables_of(bob)) == ([game], [])
        assert column(ada.view(game)["seats"], "invited") == [None, None]


def test_blocking_someone_at_a_waiting_table_keeps_them_from_starting(club):
    for host_blocks in (True, False):
        host, joiner = club.guest(), club.guest()
        game = host.create()
        joiner.JoinGame(game_id=game)
        blocker, other = (host, joiner) if host_blocks else (joiner, host)
        blocker.StartGame(game_id=game)
        blocker.SetRelation(player_id=other.id, relation="blocked")
        assert column(host.view(game)["seats"], "player_id") == [host.id, None]
        assert host.StartGame(game_id=game)["status"] == "waiting"
        with refused("forbidden"):
            joiner.StartGame(game_id=game)


def test_nobody_is_dealt_in_after_a_ban_or_a_block_that_the_table_missed(club):
    mishaps = (
        lambda connection, host, joiner: set_banned(connection, joiner.id, True),
        lambda connection, host, joiner: set_relation(connection, joiner.id, host.id, "blocked"),
    )
    for mishap in mishaps:
        host, joiner = club.account(), club.account()
        game = host.create()
        joiner.JoinGame(game_id=game)
        joiner.StartGame(game_id=game)
        with club.engine.begin() as connection:
            mishap(connection, host, joiner)
        view = host.StartGame(game_id=game)
        assert (view["status"], column(view["seats"], "kind")) == ("waiting", ["person", "open"])


def test_a_choice_made_for_an_empty_seat_does_not_throw_out_a_newcomer(club):
    ada, bob = club.guest(), club.guest()
    game = ada.create(opponents=["open", "open"])
    bob.JoinGame(game_id=game)
    with refused("seat_changed"):
        ada.SetSeat(game_id=game, seat=1, opponent="expert", occupant="")
    with refused("seat_changed"):
        ada.SetSeat(game_id=game, seat=2, opponent="none", occupant=bob.id)
    assert bob.view(game)["you"] == 1
    ada.SetSeat(game_id=game, seat=1, opponent="expert", occupant=bob.id)
    assert bob.view(game)["you"] is None


def test_a_table_waits_for_its_host_only_once_it_is_full(club):
    ada, bob = club.guest(), club.guest()
    game = ada.create()
    assert ada.ListMyGames()["waiting_for_you"] == 0
    bob.JoinGame(game_id=game)
    assert ada.ListMyGames()["waiting_for_you"] == 1


def test_a_player_who_resigned_from_a_game_that_goes_on_is_listed_as_gone(club):
    game, ada, *_ = club.crossword(*["CATSERN"] * 4)
    ada.act(game, "pass")
    ada.act(game, "resign")
    (summary,) = ada.ListMyGames()["games"]
    assert column(summary["seats"], "left") == ["resign", None, None, None]
    assert (summary["status"], summary["waits_for_you"]) == ("playing", False)
    assert summary["headline"].startswith("You have left.")


def test_a_guest_with_a_members_name_is_marked_wherever_the_name_goes(club):
    member = club.account()
    guest = club.guest(member.name)
    game = member.create(opponents=["open", "open"], listed=True)
    guest.JoinGame(game_id=game)
    member.SendChat(game_id=game, text="Hello")
    view = guest.SendChat(game_id=game, text="Hello")
    (listed,) = (table for table in club.anyone.GetLobby()["tables"] if table["id"] == game)
    for named in view["seats"][:2], listed["seats"][:2], view["chat"]:
        assert column(named, "registered") == [True, False]


def test_a_relation_of_another_kind_is_no_mute(club):
    game, ada, bob = club.crossword("CATSERN", "DOGSERN")
    starred = {"player_id": ada.id, "other_id": bob.id, "relation": "starred"}
    club.execute(schema.relations.insert().values(starred))
    bob.SendChat(game_id=game, text="Hello")
    assert column(ada.view(game)["chat"], "text") == ["Hello"]
