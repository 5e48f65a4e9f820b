"""What administrators do about people, chat and games."""

import pytest

from game_svc.moderation import members
from game_svc.storage import schema
from tests.game_svc.client import PASSWORD, Client, column, is_over, outcome, refused
from tests.game_svc.test_commands import run
from tests.game_svc.test_ratings import DAY, RACKS, beats
from tests.rules.table import across
from tests.support.waiting import wait_until

HOUR = 3600


@pytest.fixture(scope="module")
def admin(club):
    return club.admin()


def logged(club, **about):
    return len(club.rows(schema.admin_log, **about))


def told(player):
    return column(player.GetMe()["notes"], "kind")


def ratings(player):
    return player.GetProfile(player_id=player.id)["ratings"]


def rated_game_in_play(club, players=2):
    game, *people = club.crossword(*RACKS, *RACKS[: players - 2], rated=True)
    people[0].act(game, across("H8", "CAT"))
    for person in people[1:]:
        person.act(game, "pass")
    return game, *people


def test_members_and_guests_are_found_by_any_part_of_a_name_a_page_at_a_time(
    club, admin, monkeypatch
):
    made = []
    for make, name in ((club.account, "Zoë Quill"), (club.guest, "QUILLON"), (club.guest, "5%")):
        club.wait(1)
        made.append(make(name).player)
    account, guest, percent = made

    def found(**query):
        return column(admin.ListMembers(**query)["members"], "player")

    assert found(search="quill") == [guest, account]
    assert found(search="quill", kind="guests") == [guest]
    assert found(search="ZOË", kind="members") == [account]
    assert found(search="%") == [percent]
    monkeypatch.setattr(members, "PAGE_SIZE", 1)
    assert found(search="quill", page=admin.ListMembers(search="quill")["next_page"]) == [account]
    for bad in ({"kind": "ghosts"}, {"page": "x"}, {"search": "x" * 51}, {"search": "a\0"}):
        assert outcome(admin.ListMembers, **bad) == "bad_request"
    assert outcome(admin.GetMember, player_id="nobody") == "not_found"


def test_a_renamed_account_shows_anew_and_answers_to_its_old_name_until_it_has_been_told(
    club, admin
):
    ada, bob = club.account(), club.account()
    game = beats(club, ada, bob)["id"]
    with refused("name_taken"):
        admin.RenameMember(player_id=ada.id, name=bob.name.upper())
    with bob.watching(game) as live:
        live.next()
        admin.RenameMember(player_id=ada.id, name="Renamed")
        live.until(lambda view: "Renamed" in column(view["seats"], "name"))
    assert club.anyone.SignIn(name=ada.name, password=PASSWORD)["player"]["name"] == "Renamed"
    assert (told(ada), logged(club, player_id=ada.id)) == (["renamed"], 1)
    ada.DismissNotes()
    assert outcome(club.anyone.SignIn, name=ada.name, password=PASSWORD) == "unauthenticated"


def test_a_reset_ends_the_password_and_its_link_works_once_for_three_days(club, admin):
    ada = club.account()
    replaced, token = (admin.MakeResetLink(player_id=ada.id)["token"] for _ in range(2))
    assert outcome(ada.GetMe) == "unauthenticated"
    assert outcome(club.anyone.SignIn, name=ada.name, password=PASSWORD) == "unauthenticated"
    assert outcome(club.anyone.CheckResetLink, token=replaced) == "not_found"
    assert outcome(club.anyone.UseResetLink, token=token, new_password="short") == "bad_request"
    ada = ada.becomes(club.anyone.UseResetLink(token=token, new_password="a new password"))
    assert ada.GetMe()["player"] == ada.player
    assert outcome(club.anyone.UseResetLink, token=token, new_password=PASSWORD) == "not_found"

    token = admin.MakeResetLink(player_id=ada.id)["token"]
    club.wait(3 * DAY)
    assert outcome(club.anyone.CheckResetLink, token=token) == "not_found"
    for player in (admin, club.guest()):
        assert outcome(admin.MakeResetLink, player_id=player.id) == "forbidden"


def test_an_administrator_is_unmade_before_any_sanction_and_the_last_one_stays(club, admin):
    ada = club.account()
    assert outcome(admin.SetAdministrator, player_id=club.guest().id, admin=True) == "forbidden"
    admin.SetAdministrator(player_id=ada.id, admin=True)
    assert (told(ada), ada.GetMe()["reports_waiting"]) == (["promoted"], 0)
    for sanction in (admin.BanMember, admin.SilenceMember):
        assert outcome(sanction, player_id=ada.id) == "forbidden"
    ada.SetAdministrator(player_id=ada.id, admin=False)
    assert outcome(ada.ListMembers) == "forbidden"
    with refused("forbidden", "needs an administrator"):
        admin.SetAdministrator(player_id=admin.id, admin=False)


def test_a_silenced_guest_plays_on_and_speaks_again_when_the_time_is_up(club, admin):
    game, ada, _ = club.crossword(*RACKS)
    for seconds in (0, 59, 3654 * DAY):
        assert outcome(admin.SilenceMember, player_id=ada.id, seconds=seconds) == "bad_request"
    admin.SilenceMember(player_id=ada.id, seconds=HOUR, reason="Shouting")
    note = {"kind": "silenced", "detail": "Shouting", "until_ms": club.now_ms + HOUR * 1000}
    assert ada.GetMe()["notes"] == [note]
    assert outcome(ada.SendChat, game_id=game, text="Hello") == "forbidden"
    assert outcome(ada.UpdateMe, name="Hello") == "forbidden"
    ada.act(game, "pass")
    club.wait(HOUR)
    ada.SendChat(game_id=game, text="Hello")

    admin.SilenceMember(player_id=ada.id)
    ada = ada.becomes(ada.Register(name="Still silent", password=PASSWORD))
    assert outcome(ada.SendChat, game_id=game, text="Hello") == "forbidden"
    admin.LiftSilence(player_id=ada.id)
    ada.SendChat(game_id=game, text="Hello")
    assert (told(ada), logged(club, player_id=ada.id)) == (["silence_lifted"], 3)


def test_a_new_guest_at_a_silenced_players_browser_is_silenced_as_long(club, admin):
    def new_guest():
        nobody = Client(club, browser="shared")
        return nobody.becomes(nobody.CreateGuest())

    admin.SilenceMember(player_id=new_guest().id, seconds=HOUR, reason="Private")
    again = new_guest()
    assert column(again.GetMe()["notes"], "detail") == [""]
    assert outcome(again.UpdateMe, name="Hello") == "forbidden"
    club.wait(HOUR)
    for guest in (again, new_guest()):
        guest.UpdateMe(name="Hello")


@pytest.mark.parametrize("players", [2, 3])
def test_a_ban_closes_sockets_frees_seats_and_ends_games_with_no_rating_changed(
    club, admin, players
):
    game, ada, bob, *_ = rated_game_in_play(club, players)
    table = bob.create()
    ada.JoinGame(game_id=table)
    with ada.watching(game) as hers, bob.watching(game) as his:
        hers.next()
        admin.BanMember(player_id=ada.id, reason="Cheating")
        with refused("unauthenticated", "banned"):
            hers.until(lambda _: False)
        view = his.until(is_over)
    assert (view["status"], view["ending"]) == ("abandoned", "banned")
    assert column(view["seats"], "rating_change") == [None] * players
    assert (ratings(bob), bob.GetProfile(player_id=bob.id)["records"]) == ([], [])
    assert column(bob.view(table)["seats"], "kind") == ["person", "open"]
    with refused("forbidden", "for good.*Cheating"):
        club.anyone.SignIn(name=ada.name, password=PASSWORD)
    with refused("unauthenticated", "do not match"):
        club.anyone.SignIn(name=ada.name, password="not her password")


def test_a_ban_leaves_alone_a_game_that_its_player_has_left(club, admin):
    game, ada, bob, _ = rated_game_in_play(club, 3)
    ada.act(game, "resign")
    admin.BanMember(player_id=ada.id)
    assert bob.view(game)["status"] == "playing"


def test_the_command_lines_ban_ends_games_too(club):
    game, ada, bob = rated_game_in_play(club)
    run("accounts", "ban", ada.name, "--database-url", club.url)
    # The command dates its job by the real clock, which this club does not keep.
    club.execute(schema.jobs.update().filter_by(kind="ban").values(due_at_ms=0))
    club.replica.wake()
    assert bob.wait_for(game, is_over)["ending"] == "banned"


def test_a_banned_guest_cannot_start_again_until_the_ban_runs_out(club, admin):
    def at(browser, address="198.51.100.7"):
        return Client(club, address=address, browser=browser)

    ada, neighbour = (at(name).becomes(at(name).CreateGuest()) for name in ("hers", "his"))
    member = club.account()
    assert admin.GetMember(player_id=ada.id)["others_on_network"] == 1
    admin.BanMember(player_id=ada.id, seconds=2 * DAY, reason="Spam", bar_network=True)
    with refused("unauthenticated", "until .* UTC.*Spam"):
        ada.GetMe()
    with refused("forbidden", "Spam"):
        ada.CreateGuest()
    with refused("forbidden", "this browser"):
        at("hers", "198.51.100.8").Register(name="Back again", password=PASSWORD)
    with refused("forbidden", "your network"):
        at("private window").CreateGuest()
    neighbour.GetMe()
    at("hers").SignIn(name=member.name, password=PASSWORD)

    club.wait(DAY)
    at("private window").CreateGuest()
    assert outcome(at("hers").CreateGuest) == "forbidden"
    club.wait(DAY)
    club.replica.wake()
    wait_until(lambda: outcome(ada.GetMe) != "unauthenticated", "the ban to end")
    at("hers").CreateGuest()


def test_an_ended_game_is_decided_by_its_scores_and_a_waiting_table_is_closed(club, admin):
    game, ada, _ = rated_game_in_play(club)
    club.wait(1)
    table = ada.create()
    assert admin.ListRunningGames()["games"][0]["id"] == table
    for each in (game, table):
        admin.EndGame(game_id=each)
    view = ada.view(game)
    assert (view["ending"], column(view["seats"], "rating_change")) == ("stopped", [162, -162])
    assert ada.view(table)["status"] == "abandoned"
    assert not {game, table} & set(column(admin.ListRunningGames()["games"], "id"))
    assert outcome(admin.EndGame, game_id=game) == "game_over"
    assert logged(club, game_id=game) == 1
    assert club.anyone.ExportGame(game_id=game)


def test_an_administrator_cannot_win_by_ending_their_own_rated_game(club, admin):
    game, *_ = club.crossword(*RACKS, players=[admin, club.account()], rated=True)
    assert outcome(admin.EndGame, game_id=game) == "forbidden"


def test_voiding_a_finished_game_takes_it_out_of_ratings_and_records(club, admin):
    ada, bob, cy = (club.account() for _ in range(3))
    game = beats(club, ada, bob, rated=True)["id"]
    later = beats(club, ada, cy, rated=True)["seats"][1]["rating_change"]
    assert ada.GetProfile(player_id=ada.id)["records"][0]["wins"] == 2
    with bob.watching(game) as live:
        live.next()
        for _ in range(2):
            admin.VoidGame(game_id=game)
        view = live.until(lambda view: view["ending"] == "voided")
    assert column(view["seats"], "rating_change") == [None, None]
    (rating,) = ratings(ada)
    assert (rating["games"], column(rating["history"], "rating")) == (1, [1500 + later])
    assert ada.GetProfile(player_id=ada.id)["records"][0]["wins"] == 1
    assert (ratings(bob), logged(club, game_id=game)) == ([], 1)
    assert club.anyone.ExportGame(game_id=game)
    beats(club, ada, bob, rated=True)
    assert ratings(ada)[0]["games"] == 2


def test_a_deleted_line_leaves_open_pages_and_its_author_is_told(club, admin):
    game, ada, bob = club.crossword(*RACKS)
    ada.SendChat(game_id=game, text="Kind")
    line = ada.SendChat(game_id=game, text="Rude")["chat"][-1]["id"]
    with bob.watching(game) as live:
        live.next()
        admin.DeleteChatLine(game_id=game, id=line)
        live.until(lambda view: column(view["chat"], "text") == ["Kind"])
    assert outcome(admin.DeleteChatLine, game_id=game, id=line) == "not_found"
    assert column(ada.act(game, "pass")["chat"], "text") == ["Kind"]
    assert (told(ada), logged(club, game_id=game, player_id=ada.id)) == (["line_deleted"], 1)


def test_an_administrator_sees_no_more_of_a_live_game_than_a_stranger(club, admin):
    game, ada, bob = club.crossword("QQQQQQQ", "ZZZZZZZ")
    ada.SendChat(game_id=game, text="Private")
    assert admin.view(game) == club.anyone.view(game)
    with admin.watching(game) as live:
        seen = [live.next(), admin.ListRunningGames(), admin.GetMember(player_id=bob.id)]
    assert not any(secret in str(seen) for secret in ("QQQ", "ZZZ", "Private"))
    for call in (admin.ExportGame, admin.GetReview, admin.GetHint):
        assert isinstance(outcome(call, game_id=game), str)
