"""Moderation over HTTP, where every reply is held to the OpenAPI document."""

from tests.support.api import Player, start_game


def test_a_report_is_followed_up_through_the_api(hall, hall_admin):
    ada, bob = Player.guest(hall.url), Player.account(hall.url)
    game, member = start_game(ada, bob), f"/admin/members/{bob.id}"
    bob.post(f"/games/{game}/chat", text="<i>Fool</i>")
    assert ada.post("/reports", player_id=bob.id, reason="<b>Rude</b>") == {"lines_attached": 1}
    (report,) = hall_admin.get(member)["reports"]
    (line,) = hall_admin.get(f"/admin/reports/{report['id']}")["chat"]
    assert (report["reason"], line["text"]) == ("<b>Rude</b>", "<i>Fool</i>")

    hall_admin.post(f"/admin/games/{game}/chat/delete", id=line["id"])
    hall_admin.send("PUT", f"{member}/silence", json={"seconds": 60})
    assert [note["kind"] for note in bob.get("/me")["notes"]] == ["line_deleted", "silenced"]
    hall_admin.send("PUT", f"{member}/ban", json={})
    hall_admin.post(f"/admin/reports/{report['id']}/resolve")
    (listed,) = hall_admin.get(f"/admin/members?kind=banned&search={bob.name}")["members"]
    assert listed["ban"] == {"until_ms": None}
    assert (ada.view(game)["ending"], ada.view(game)["chat"]) == ("banned", [])
