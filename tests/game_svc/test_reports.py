"""A player's report of another, and the chat that it opens to administrators."""

import pytest

from game_svc.moderation import reports
from game_svc.storage import schema
from tests.game_svc.client import column, outcome, refused
from tests.game_svc.test_ratings import DAY, RACKS


@pytest.fixture(scope="module")
def admin(club):
    return club.admin()


def report(admin, reporter, reported, **more):
    reporter.ReportPlayer(player_id=reported.id, reason="Rude", **more)
    (made,) = admin.GetMember(player_id=reported.id)["reports"]
    return admin.GetReport(report_id=made["id"])


def test_a_report_keeps_the_chat_and_name_as_they_were_and_is_resolved_once(club, admin):
    game, ada, bob = club.crossword(*RACKS)
    ada.SendChat(game_id=game, text="Hello")
    bob.SendChat(game_id=game, text="<b>Fool</b>")
    ada.SetRelation(player_id=bob.id, relation="muted")
    waiting = admin.GetMe()["reports_waiting"]
    made = report(admin, ada, bob)
    report_id = made["report"]["id"]
    assert (admin.GetMe()["reports_waiting"], ada.GetMe()["reports_waiting"]) == (waiting + 1, None)

    bob.SendChat(game_id=game, text="Said later")
    bob.UpdateMe(name="Innocent")
    admin.DeleteChatLine(game_id=game, id=made["chat"][1]["id"])
    kept = admin.GetReport(report_id=report_id)
    assert [(line["player"]["name"], line["text"], line["deleted"]) for line in kept["chat"]] == [
        (ada.name, "Hello", False),
        (bob.name, "<b>Fool</b>", True),
    ]
    assert (kept["report"]["reported_name"], kept["report"]["game_id"]) == (bob.name, game)

    for resolution in ("Warned", "Again"):
        admin.ResolveReport(report_id=report_id, resolution=resolution)
    assert report_id not in column(admin.ListReports()["reports"], "id")
    assert column(admin.ListReports(status="resolved")["reports"], "resolution") == ["Warned"]
    assert column(ada.GetMe()["notes"], "kind") == ["report_resolved"]

    club.wait(181 * DAY)
    club.replica.wake()
    club.wait_for_no_row(schema.report_lines, report_id=report_id)


def test_a_report_opens_no_chat_that_its_maker_could_not_read(club, admin):
    game, ada, _ = club.crossword(*RACKS)
    ada.SendChat(game_id=game, text="Private")
    assert report(admin, admin, ada, game_id=game)["chat"] == []

    host, newcomer = club.guest(), club.guest()
    table = host.create()
    host.SendChat(game_id=table, text="Before")
    newcomer.JoinGame(game_id=table)
    host.SendChat(game_id=table, text="After")
    assert column(report(admin, newcomer, host, game_id=table)["chat"], "text") == ["After"]


def test_a_bad_report_is_refused(club, admin, monkeypatch):
    ada, bob = club.guest(), club.guest()
    for reason in ("", " \n", "x" * 501, "a\0b"):
        with refused("bad_request", "reason"):
            ada.ReportPlayer(player_id=bob.id, reason=reason)
    assert outcome(ada.ReportPlayer, player_id=ada.id, reason="Me") == "bad_request"
    assert outcome(ada.ReportPlayer, player_id="nobody", reason="Them") == "not_found"
    assert outcome(admin.GetReport, report_id="nothing") == "not_found"
    assert outcome(admin.ListReports, status="lost") == "bad_request"
    monkeypatch.setattr(reports, "MAX_OPEN_BY_ONE", 1)
    ada.ReportPlayer(player_id=bob.id, reason="Rude", game_id="no such game")
    with refused("forbidden", "still waiting"):
        ada.ReportPlayer(player_id=bob.id, reason="Rude")


def test_a_hall_with_no_administrator_says_so(own_club):
    with refused("forbidden", "no administrator"):
        own_club.guest().ReportPlayer(player_id=own_club.guest().id, reason="Rude")


def test_a_deleted_player_leaves_nothing_with_the_administrators(club, admin):
    game, ada, bob = club.crossword(*RACKS)
    bob.SendChat(game_id=game, text="Fool")
    report_id = report(admin, ada, bob)["report"]["id"]
    admin.SilenceMember(player_id=bob.id, reason="Rude")
    bob.DeleteAccount()
    assert outcome(admin.GetReport, report_id=report_id) == "not_found"
    for table in (schema.report_lines, schema.notes, schema.marks):
        assert club.rows(table, player_id=bob.id) == []
