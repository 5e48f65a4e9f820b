"""A table's life apart from its moves."""

import pytest

from game_svc.storage import schema
from game_svc.tables import admission, dealing
from letterhall.v1.lexicon_pb2 import FindUnusableLettersRequest, FindUnusableLettersResponse
from tests.game_svc.client import column, refused
from tests.rules.table import across, cells

HOUR, DAY = 3600, 86_400
GRID = "CATSE DOGRN PINME LUTAB FHWYK"


def test_play_begins_when_every_seat_is_filled_and_every_person_has_pressed_start(club):
    ada, bob = club.guest(), club.guest()
    game = ada.create(opponents=["open", "relaxed"])
    assert ada.StartGame(game_id=game)["status"] == "waiting"
    with refused("not_started"):
        ada.act(game, "pass")
    with refused("forbidden", "no seat"):
        bob.StartGame(game_id=game)

    joined = bob.JoinGame(game_id=game)
    assert (joined["status"], joined["you"]) == ("waiting", 1)
    assert column(joined["seats"], "ready") == [True, False, True]
    assert bob.JoinGame(game_id=game) == joined
    with refused("table_full"):
        club.guest().JoinGame(game_id=game)

    begun = bob.StartGame(game_id=game)
    assert (begun["status"], len(begun["rack"]), begun["bag"]) == ("playing", 7, 105 - 21)
    with refused("forbidden", "Play has begun"):
        bob.LeaveGame(game_id=game)


def test_the_first_player_is_drawn_by_lot(club):
    club.rng.seed(1)
    ada, bob = club.guest(), club.guest()
    assert {club.start("literati", [ada, bob])[1] for _ in range(6)} == {ada, bob}


@pytest.mark.parametrize(
    ("rules", "opponents", "options", "saying"),
    [
        ("chess", ["open"], {}, "`rules` must be"),
        ("letterio", [], {}, "2 to 4 players"),
        ("letterio", ["open"] * 4, {}, "2 to 4 players"),
        ("letterio", ["grandmaster"], {}, "An opponent must be"),
        ("letterio", ["local"], {"rated": True}, "share a device"),
        ("letterio", ["open"], {"words": "klingon\0"}, "this hall's lists: standard"),
        ("letterio", ["normal"], {"rated": True}, "cannot seat the computer"),
        ("letterio", ["open"], {"clock": {"turn_seconds": 4}}, "from 5"),
        ("letterpress", ["open"], {"board_rows": ["..#..", "..#.."]}, None),
    ],
)
def test_a_table_that_cannot_be_is_refused(club, rules, opponents, options, saying):
    ada = club.guest()
    with refused("bad_request", saying):
        ada.create(rules, opponents, **options)
    assert ada.ListMyGames()["games"] == []


@pytest.mark.parametrize("game", ["", "nothing", "\0", "x" * 5000, "' OR 1=1 --"], ids=len)
def test_an_unknown_game_is_not_found(club, game):
    with refused("not_found"):
        club.anyone.view(game)


def test_a_rated_table_seats_only_accounts(club):
    guest = club.guest()
    with refused("forbidden", "only registered"):
        guest.create(rated=True)
    game = club.account().create(rated=True)
    with refused("forbidden", "only registered"):
        guest.JoinGame(game_id=game)
    assert column(guest.view(game)["seats"], "rating") == [1500, None]


def test_a_request_id_makes_one_table_and_belongs_to_its_player(club):
    ada, bob = club.guest(), club.guest()
    asked = {"rules": "literati", "opponents": ["open"], "request_id": "first"}
    game = ada.CreateGame(**asked)["id"]
    assert ada.CreateGame(**asked)["id"] == game
    assert bob.CreateGame(**asked)["id"] != game
    with refused("request_reused"):
        ada.CreateGame(**asked | {"rules": "letterio"})
    assert column(ada.ListMyGames()["games"], "id") == [game]


def test_an_action_needs_a_seat_a_turn_and_an_unused_request_id(club):
    game, ada, bob = club.crossword("CATSERN", "DOGSERN")
    with refused("unauthenticated"):
        club.anyone.act(game, "pass")
    with refused("forbidden", "no seat"):
        club.guest().act(game, "pass")
    with refused("forbidden", "not yours"):
        bob.act(game, "pass", seat=0)
    with refused("bad_request", "needs `turn`"):
        ada.act(game, "pass", turn=None)
    with refused("bad_request", "request_id"):
        ada.act(game, "pass", request_id="")
    with refused("not_a_word") as refusal:
        ada.act(game, across("H8", "TCA"), request_id="a")
    assert refusal.value.details == {"words": ["TCA"]}

    ada.act(game, "pass", request_id="a")
    bob.act(game, "pass", request_id="a")
    with refused("request_reused"):
        ada.act(game, across("H8", "CAT"), request_id="a")
    assert ada.act(game, "resign", turn=None)["turn"] == 3


def test_changing_an_option_or_a_seat_clears_every_start(club):
    ada, bob = club.guest(), club.guest()
    game = ada.create(opponents=["open", "open"])
    bob.JoinGame(game_id=game)
    bob.StartGame(game_id=game)
    with refused("forbidden", "Only the host"):
        bob.SetOptions(game_id=game, options={"challenge": "strict"})
    assert ada.SetOptions(game_id=game, options={})["seats"][1]["ready"]
    view = ada.SetOptions(game_id=game, options={"challenge": "strict"})
    assert (view["options"]["challenge"], view["seats"][1]["ready"]) == ("strict", False)
    assert club.stored(game).options.challenge == "strict"

    bob.StartGame(game_id=game)
    assert not ada.SetSeat(game_id=game, seat=2, opponent="expert")["seats"][1]["ready"]


def test_the_host_frees_fills_adds_and_removes_seats(club):
    ada, bob = club.guest(), club.guest()
    game = ada.create()
    bob.JoinGame(game_id=game)

    def kinds_after(seat, opponent):
        return column(ada.SetSeat(game_id=game, seat=seat, opponent=opponent)["seats"], "kind")

    assert kinds_after(2, "normal") == ["person", "person", "computer"]
    assert kinds_after(1, "open") == ["person", "open", "computer"]
    assert bob.ListMyGames()["games"] == []
    assert kinds_after(1, "none") == ["person", "computer"]
    for seat, opponent in [(1, "none"), (0, "open"), (3, "open"), (2, "none"), (-1, "open")]:
        with refused("bad_request"):
            kinds_after(seat, opponent)


def test_a_leaving_host_hands_over_and_the_last_to_leave_closes_the_table(club):
    ada, bob = club.guest(), club.guest()
    game = ada.create()
    bob.JoinGame(game_id=game)
    assert column(ada.LeaveGame(game_id=game)["seats"], "host") == [False, True]
    closed = bob.LeaveGame(game_id=game)
    assert (closed["status"], closed["notices"]) == (
        "abandoned",
        ["This table closed because everyone left before play began."],
    )
    with refused("game_over", "closed"):
        ada.JoinGame(game_id=game)


@pytest.mark.parametrize(
    ("options", "seconds"),
    [
        ({"listed": True, "clock": {"bank_seconds": 480}}, HOUR),
        ({"listed": True, "clock": {"turn_seconds": DAY}}, DAY),
        ({}, 7 * DAY),
    ],
)
def test_an_idle_table_closes_and_is_later_deleted(club, options, seconds):
    ada = club.guest()
    game = ada.create(**options)
    assert club.stored(game).due.at_ms == club.now_ms + seconds * 1000
    club.wait(seconds)
    club.wait_for_stored(game, lambda table: table.closed)
    assert ada.ListMyGames()["games"] == []
    club.wait(7 * DAY)
    club.wait_for_stored(game, lambda table: table is None)
    assert club.rows(schema.seats, game_id=game) == []
    with refused("not_found"):
        ada.view(game)


def test_an_invitation_keeps_a_seat_until_it_is_taken_or_declined(club):
    ada, bob = club.guest(), club.account("Bob Invited")
    game = ada.create()
    with refused("not_found", "send them the link"):
        ada.InvitePlayer(game_id=game, name=ada.name)
    assert ada.InvitePlayer(game_id=game, name="bob invited")["seats"][1]["invited"] == bob.name
    (listed,) = bob.ListMyGames()["games"]
    assert (listed["id"], listed["invited"], listed["waits_for_you"]) == (game, True, True)
    with refused("table_full"):
        club.guest().JoinGame(game_id=game)

    assert bob.LeaveGame(game_id=game)["seats"][1]["invited"] is None
    assert bob.ListMyGames()["games"] == []
    ada.InvitePlayer(game_id=game, name=bob.name)
    assert bob.JoinGame(game_id=game)["you"] == 1


def test_only_so_many_invitations_wait_for_one_player(club, monkeypatch):
    monkeypatch.setattr(admission, "MAX_INVITATIONS", 2)
    ada, bob = club.guest(), club.account()
    for _ in range(2):
        ada.InvitePlayer(game_id=ada.create(), name=bob.name)
    with refused("forbidden", "too many invitations"):
        ada.InvitePlayer(game_id=ada.create(), name=bob.name)


def test_the_lobby_has_listed_tables_with_a_free_seat_and_listed_games_in_play(own_club):
    club, ada = own_club, own_club.guest()
    older = ada.create(listed=True)
    club.wait(1)
    newer = ada.create("letterpress", listed=True)
    ada.create()
    ada.create(opponents=["normal"], listed=True)
    watched, *_ = club.start(listed=True)
    club.start()
    ended, loser, _ = club.start(listed=True)
    loser.act(ended, "resign")

    lobby = club.anyone.GetLobby()
    assert column(lobby["tables"], "id") == [newer, older]
    assert column(lobby["games"], "id") == [watched]
    assert column(ada.GetLobby()["tables"], "you") == [0, 0]


def test_my_games_puts_those_that_wait_for_me_first_and_the_most_urgent_on_top(club):
    ada, bob = club.guest(), club.guest()

    def game_of(*players, **options):
        club.wait(1)
        return club.crossword("CATSERN", "DOGSERN", players=players, **options)[0]

    untimed, timed = game_of(ada, bob), game_of(ada, bob, clock={"turn_seconds": HOUR})
    theirs, ended = game_of(bob, ada), game_of(ada, bob)
    ada.act(ended, across("H8", "CAT"))
    bob.act(ended, "resign")

    mine = ada.ListMyGames()
    assert column(mine["games"], "id") == [timed, untimed, theirs, ended]
    assert mine["waiting_for_you"] == 2
    assert column(mine["games"][-1]["seats"], "score") == [5, 0]
    assert column(mine["games"][-1]["seats"], "place") == [1, 2]


def test_an_untimed_game_can_be_ended_once_the_opponent_has_been_gone_for_14_days(club):
    game, ada, bob = club.crossword("CATSERN", "DOGSERN")
    ada.act(game, "pass")
    club.wait(14 * DAY - 1)
    with refused("forbidden", "14 days"):
        ada.ClaimGame(game_id=game)
    club.wait(1)
    assert (ada.view(game)["can_claim"], bob.view(game)["can_claim"]) == (True, False)
    with refused("forbidden"):
        bob.ClaimGame(game_id=game)
    view = ada.ClaimGame(game_id=game)
    assert (view["ending"], column(view["seats"], "place")) == ("absent", [1, 2])


def test_a_rematch_waits_for_the_end_and_can_be_offered_again_once_declined(club):
    game, ada, bob = club.crossword("CATSERN", "DOGSERN")
    with refused("not_started"):
        ada.Rematch(game_id=game)
    ada.act(game, "resign")
    with refused("forbidden"):
        club.guest().Rematch(game_id=game)

    offer = ada.Rematch(game_id=game)
    assert (offer["status"], bob.view(game)["rematch_id"]) == ("waiting", offer["id"])
    bob.LeaveGame(game_id=offer["id"])
    ada.LeaveGame(game_id=offer["id"])
    again = bob.Rematch(game_id=game)["id"]
    assert again != offer["id"]
    assert ada.Rematch(game_id=game)["status"] == "playing"


def test_a_rematch_with_the_computer_begins_at_once_with_the_computer_first(club):
    game, ada = club.crossword("CATSERN", "DOGSERN", players=[None, "relaxed"])
    ada.act(game, "resign")
    rematch = ada.Rematch(game_id=game)
    assert (rematch["status"], rematch["you"]) == ("playing", 1)
    ada.wait_for(rematch["id"], lambda view: view["turn"] == 1)


def test_friends_on_one_device_take_turns_and_one_accept_speaks_for_all(club):
    game, ada = club.letterpress(GRID, [None, "local", "local"], challenge="friendly")
    view = ada.act(game, cells("A1 B1 C1"))
    assert (view["you"], view["your_seats"]) == (1, [0, 1, 2])
    with refused("too_soon"):
        ada.act(game, cells("A2 B2 C2"))
    assert ada.act(game, "accept")["open_challenge"] is None

    ada.act(game, cells("C2 A2 B2"))
    view = ada.act(game, "challenge")
    assert (view["history"][-1]["seat"], view["you"]) == (2, 1)
    assert column(ada.act(game, "resign")["seats"], "left") == [None, "resign", None]


def test_a_letterpress_deal_with_an_unusable_tile_is_drawn_again(club):
    def deals():
        return club.lexicon.requests("FindUnusableLetters", FindUnusableLettersRequest)

    # A list so poor that no deal is perfect still gives a game.
    earlier, poor = len(deals()), FindUnusableLettersResponse(letters="Q")
    with club.lexicon.answering("FindUnusableLetters", poor):
        game, ada, _ = club.start("letterpress")
    assert len(deals()) - earlier == dealing.MAX_DEALS
    assert "".join(ada.view(game)["board"]) == deals()[-1].letters
