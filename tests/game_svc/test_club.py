"""Invitations, the hall's texts, its overview and its log. `access/` has who may call them."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from game_svc.club.oversight import ACTS_ON_A_PAGE
from game_svc.storage import invites, schema
from game_svc.storage.engines import database_url as parse_url
from tests.game_svc.client import PASSWORD, column, outcome, refused
from tests.game_svc.test_commands import run
from tests.game_svc.test_formats import restore
from tests.support.waiting import wait_until

DAY = 24 * 3600


@pytest.fixture(scope="module")
def admin(club):
    return club.admin()


def join(club, name, code, who=None):
    return club.anyone.becomes(
        (who or club.anyone).Register(name=name, password=PASSWORD, invite=code)
    )


def test_a_hall_is_closed_to_all_but_members_from_the_command_line(open_club, database_url):
    with open_club(database_url) as club:
        guest = club.guest()
        game = guest.create()
    database = ("--database-url", database_url)
    with open_club(database_url, access="members") as club:
        guest = guest.on(club)
        with refused("forbidden", "takes an invitation"):
            join(club, "Ada", "")
        with refused("forbidden", "now for members"):
            guest.view(game)
        link = run("accounts", "invite", *database, "--public-url", "https://words.example/")
        site, _, code = link.strip().rpartition("/")
        assert site == "https://words.example/join"
        ada = join(club, "Ada", code, guest)
        assert ada.view(game)["you"] == 0
        with refused("forbidden", "used up"):  # Not `name_taken`, which would tell who is here.
            join(club, "Ada", code)

        for command, is_admin in ("promote", True), ("demote", False), ("promote", True):
            run("accounts", command, "ada", *database)
            assert ada.GetHall()["admin"] == is_admin
        acts = ada.ListAdminActs()["acts"]
        assert column(acts, "admin") == [None] * 4
        assert sorted(column(acts, "what")) == [
            "Made an administrator.",
            "Made an administrator.",
            "Made an invitation for 1 account.",
            "Unmade an administrator.",
        ]


def test_a_released_hall_opens_as_an_open_one(open_club, database_url, tmp_path):
    restore(1, parse_url(database_url, Path()), tmp_path)
    with open_club(database_url) as club:
        ada = club.anyone.becomes(club.anyone.SignIn(name="Ada", password=PASSWORD))
        texts = dict.fromkeys(("name", "welcome", "announcement"), "")
        for player in (club.anyone, club.guest(), ada):
            assert player.GetHall() == texts | {
                "access": "open",
                "admitted": True,
                "admin": False,
                "no_analysis": False,
            }


def test_an_invitation_is_not_spent_by_a_failure_nor_overspent_in_a_rush(club, admin):
    code = admin.CreateInvite(uses=2)["invite"]["code"]
    with refused("name_taken"):
        join(club, admin.name, code)
    with ThreadPoolExecutor(4) as pool:
        tries = list(pool.map(lambda n: outcome(join, club, f"Rush {n}", code), range(4)))
    assert tries.count("forbidden") == 2
    assert club.rows(schema.invites, code=code)[0].used == 2
    assert code not in column(admin.ListInvites()["invites"], "code")


def test_an_invitation_expires_or_is_revoked(club, admin):
    brief, revoked = (admin.CreateInvite(days=days)["invite"]["code"] for days in (1, 2))
    admin.RevokeInvite(code=revoked)
    club.wait(DAY - 1)
    assert column(admin.ListInvites()["invites"], "code") == [brief]
    club.wait(1)
    assert admin.ListInvites()["invites"] == []
    for code, cause in (brief, "expired"), (revoked, "revoked"), ("a\0b", "no such invitation"):
        with refused("forbidden", cause):
            club.anyone.GetInvite(code=code)
        with refused("forbidden", cause):
            join(club, "Late", code)
    with refused("not_found"):
        admin.RevokeInvite(code="nosuchcode")


def test_invitations_and_texts_have_limits(club, admin, monkeypatch):
    for terms in {"uses": 0}, {"uses": 1001}, {"days": 0}, {"days": 366}, {"label": "x" * 51}:
        with refused("bad_request"):
            admin.CreateInvite(**terms)
    for texts in {"name": "x" * 51}, {"welcome": "x" * 2001}, {"announcement": "a\0b"}:
        with refused("bad_request"):
            admin.SetHall(**texts)
    monkeypatch.setattr(invites, "MAX_USABLE", 0)
    with refused("forbidden", "Revoke one first"):
        admin.CreateInvite()


def test_the_halls_texts_are_changed_singly_and_outlive_a_restart(club, admin):
    admin.SetHall(name=" Tiles & Tea ", welcome="One\r\nTwo", announcement="News")
    admin.SetHall(announcement=" ")
    club.restart()
    hall = club.anyone.GetHall()
    assert (hall["name"], hall["welcome"], hall["announcement"]) == ("Tiles & Tea", "One\nTwo", "")


def test_another_replica_learns_of_a_new_name(open_club, postgres_url):
    with open_club(postgres_url) as club:
        elsewhere = club.anyone.on(club.add_replica())
        club.admin().SetHall(name="Renamed")
        wait_until(lambda: elsewhere.GetHall()["name"] == "Renamed", "the other replica")


def test_the_log_is_read_in_pages_with_nothing_lost(club, admin):
    club.wait(1)
    notes = {f"News {number}" for number in range(ACTS_ON_A_PAGE + 1)}
    for note in notes:
        admin.SetHall(announcement=note)
    first = admin.ListAdminActs()
    acts = first["acts"] + admin.ListAdminActs(page=first["next_page"])["acts"][:1]
    assert set(column(acts, "note")) == notes
    assert {(act["admin"]["id"], act["what"]) for act in acts} == {
        (admin.id, "Made an announcement.")
    }
    with refused("bad_request"):
        admin.ListAdminActs(page="x")


def test_the_overview_counts_people_and_games_and_names_a_service_that_is_down(own_club):
    admin = own_club.admin("Zoe")
    game, player, _ = own_club.start()
    admin.create()

    def down():
        return [each["name"] for each in admin.GetHallStatus()["services"] if not each["up"]]

    with player.watching(game):
        status = wait_until(lambda: (s := admin.GetHallStatus())["counts"]["here"] == 2 and s)
    assert column(status["here"], "name") == [player.name, "Zoe"]
    games = {"tables_waiting": 1, "games_in_play": 1, "games_finished": 0}
    assert status["counts"] == {"accounts": 1, "guests": 2, "here": 2} | games
    wait_until(lambda: down() == [], "every service")
    with own_club.ai.down():
        wait_until(lambda: down() == ["ai"], "the AI to be missed")
