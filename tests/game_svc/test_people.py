"""The list of people, stars, the search for a name, and inviting a guest."""

import uuid

from game_svc.people import directory
from game_svc.storage import contacts, schema
from game_svc.storage.players import set_banned
from game_svc.storage.presence import find_here
from tests.game_svc.client import PASSWORD, column, outcome, refused
from tests.rules.table import across
from tests.support.waiting import wait_until

RACKS = "CATSERN", "DOGSERN"


def beat(club, winner, loser, **options):
    game, *_ = club.crossword(*RACKS, players=[winner, loser], **options)
    winner.act(game, across("H8", "CAT"))
    loser.act(game, "resign")
    club.wait(0.001)
    return game


def ids(listed):
    return [contact["player"]["id"] for contact in listed]


def lists(player):
    people = player.ListPeople()
    return ids(people["starred"]), ids(people["played"])


def ban(club, player):
    with club.engine.begin() as connection:
        set_banned(connection, player.id, True)


def test_opponents_come_latest_first_with_their_last_game_and_a_star_lifts_one(club):
    ada, bob, cy, stranger = club.guest(), club.guest("Bob"), club.guest(), club.account()
    beat(club, ada, bob)
    beat(club, cy, ada)
    last = beat(club, ada, bob, rules="literati", challenge="strict")
    first, second = ada.ListPeople()["played"]
    assert (first["player"], second["player"]) == (bob.player, cy.player)
    assert first["against_you"] == {"wins": 0, "losses": 2, "draws": 0}
    assert second["against_you"] == {"wins": 1, "losses": 0, "draws": 0}
    assert (first["last_game"]["id"], first["last_game"]["rules"]) == (last, "literati")
    assert first["last_game"]["options"] == ada.view(last)["options"]

    for other in (stranger, bob, bob):
        ada.SetStar(player_id=other.id, starred=True)
    assert lists(ada) == ([bob.id, stranger.id], [cy.id])
    assert set(ada.ListStars()["player_ids"]) == {bob.id, stranger.id}
    assert (lists(stranger), lists(bob)) == (([], []), ([], [ada.id]))
    assert ada.GetMe()["relations"] == club.rows(schema.relations, player_id=ada.id) == []
    ada.SetStar(player_id=bob.id, starred=False)
    assert lists(ada) == ([stranger.id], [bob.id, cy.id])

    ada.SetRelation(player_id=bob.id, relation="blocked")
    ban(club, stranger)
    assert (lists(ada), lists(bob)) == (([], [cy.id]), ([], [ada.id]))


def test_pages_of_opponents_and_the_limits_on_stars(club, monkeypatch):
    monkeypatch.setattr(directory, "PAGE_SIZE", 2)
    monkeypatch.setattr(contacts, "MAX_STARS", 1)
    ada, *others = (club.guest() for _ in range(5))
    for other in others:
        beat(club, ada, other)
    ada.SetStar(player_id=others[0].id, starred=True)
    first = ada.ListPeople()
    second = ada.ListPeople(page=first["next_page"])
    assert ids(first["played"] + second["played"]) == [other.id for other in others[:0:-1]]
    assert (second["starred"], second["next_page"]) == ([], None)

    assert outcome(ada.ListPeople, page="x") == "bad_request"
    assert outcome(club.anyone.ListPeople) == "unauthenticated"
    asked = others[0].id, others[1].id, ada.id, "nobody", "\0"
    replies = [outcome(ada.SetStar, player_id=each, starred=True) for each in asked]
    assert replies == [{}, "forbidden", "bad_request", "not_found", "not_found"]


def test_being_here_shows_to_opponents_and_mutual_stars_and_never_across_a_block(club):
    ada, bob, fan = club.guest(), club.guest(), club.guest()
    beat(club, ada, bob)
    for viewer in (bob, fan):
        viewer.SetStar(player_id=ada.id, starred=True)

    def sees(viewer):
        here = viewer.GetProfile(player_id=ada.id)["contact"]["here"]
        assert any(column(viewer.ListPeople()["starred"], "here")) == here
        return here

    def is_here():
        with club.engine.begin() as connection:
            return find_here(connection, [ada.id], club.now_ms)

    assert not sees(bob)
    with ada.watching(lobby={}):
        wait_until(is_here)
        assert (sees(bob), sees(fan)) == (True, False)
        ada.SetStar(player_id=fan.id, starred=True)
        assert sees(fan)
        ada.SetRelation(player_id=bob.id, relation="blocked")
        fan.SetRelation(player_id=ada.id, relation="blocked")
        assert (sees(bob), sees(fan)) == (False, False)


def test_accounts_are_found_by_how_their_names_begin(club, monkeypatch):
    stem = uuid.uuid4().hex[:8]
    seeker = club.account(f"{stem} seeker")
    named = [club.account(f"{stem}{end}") for end in ("", " Ann", "%", "Z", "Émile")]
    club.guest(f"{stem} guest")

    def found(start):
        return column(seeker.FindPlayers(name=start)["players"], "id")

    assert found(stem.upper()) == [each.id for each in named]
    assert [found(f"{stem}{end}") for end in ("%", "_", "éM")] == [[named[2].id], [], [named[4].id]]
    assert found(stem[1:]) == []
    ban(club, named[0])
    named[1].SetRelation(player_id=seeker.id, relation="blocked")
    monkeypatch.setattr(contacts, "MAX_MATCHES", 2)
    assert found(stem) == [named[2].id, named[3].id]
    for start in ("", "\u200b", "\0", "x" * 51):
        assert outcome(found, start) == "bad_request"
    assert outcome(club.anyone.FindPlayers, name=stem) == "unauthenticated"


def test_a_guest_is_invited_by_id_and_only_by_someone_who_has_played_them(club):
    ada, guest, member = club.account(), club.guest(), club.account()

    def invite(host, player_id, **more):
        return host.CreateGame(rules="letterio", opponents=["open"], invite_id=player_id, **more)

    abandoned, *_ = club.crossword(*RACKS, players=[member, guest])
    member.act(abandoned, "resign")
    member.SetStar(player_id=guest.id, starred=True)
    with refused("forbidden", "have not played"):
        invite(member, guest.id)
    assert invite(guest, member.id)["seats"][1]["invited"] == member.name

    beat(club, ada, guest)
    table = invite(ada, guest.id, request_id="again")
    assert table["seats"][1]["invited_id"] == guest.id
    assert invite(ada, guest.id, request_id="again")["id"] == table["id"]
    assert outcome(invite, ada, member.id, request_id="again") == "request_reused"
    waiting = guest.ListMyGames()["games"][0]
    assert (waiting["id"], waiting["invited"], waiting["waits_for_you"]) == (
        table["id"],
        True,
        True,
    )
    assert outcome(club.guest(guest.name).JoinGame, game_id=table["id"]) == "table_full"
    with refused("forbidden", "only registered"):
        ada.SetOptions(game_id=table["id"], options={"rated": True})
    assert guest.JoinGame(game_id=table["id"])["you"] == 1

    assert lists(ada) == ([], [guest.id])  # From here on, the game has been counted.
    assert invite(ada, guest.id)["status"] == "waiting"
    with refused("forbidden", "only registered"):
        invite(ada, guest.id, options={"rated": True})
    assert outcome(invite, ada, guest.id, invite=member.name) == "bad_request"
    assert [outcome(invite, ada, each) for each in (ada.id, "", "\0")] == [
        "bad_request",
        *["not_found"] * 2,
    ]
    guest.SetRelation(player_id=ada.id, relation="blocked")
    with refused("forbidden", "cannot be invited"):
        invite(ada, guest.id)


def test_deleting_an_account_erases_its_records_stars_and_place_in_lists(club):
    ada, bob, cy = club.account(), club.guest(), club.guest()

    def traces(player):
        rows = [club.rows(schema.records, player_id=player.id)]
        for table in (schema.stars, schema.opponents):
            rows += [club.rows(table, **{side: player.id}) for side in ("player_id", "other_id")]
        return [bool(each) for each in rows]

    for other in (ada, cy):
        beat(club, other, bob)
        other.SetStar(player_id=bob.id, starred=True)
        bob.SetStar(player_id=other.id, starred=True)
    bob.ListPeople()
    assert all(traces(ada) + traces(cy))
    resigned, *_ = club.crossword(*RACKS, players=[bob, ada])
    bob.act(resigned, across("H8", "CAT"))
    ada.DeleteAccount(password=PASSWORD)
    assert lists(bob) == ([cy.id], [])
    assert not any(traces(ada))
    (record,) = bob.GetProfile(player_id=bob.id)["records"]
    assert (record["wins"], record["losses"]) == (1, 2)

    # As a replica of format 1 deletes one.
    gone = {"deleted": True, "purge_at_ms": club.now_ms}
    club.execute(schema.players.update().filter_by(id=cy.id).values(gone))
    assert (lists(bob), bob.ListStars()["player_ids"]) == (([], []), [])
    club.wait(20)
    wait_until(lambda: not any(traces(cy)))
