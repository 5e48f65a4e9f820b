"""What our pages use in place of a token, and what keeps other sites from using it."""

import re

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.api import PASSWORD, Live, Player, open_socket, start_game

TABLE = {"rules": "letterio", "opponents": ["open"]}


@pytest.fixture
def browser(hall):
    """A guest on one of our pages."""
    with httpx.Client(base_url=hall.url, trust_env=False, timeout=60) as client:
        token = client.get("/").cookies["letterhall_csrf"]
        client.headers.update({"X-CSRF-Token": token, "Origin": hall.url})
        client.welcome = client.post("/api/v1/guests", json={"name": "Ada"})
        yield client


def test_a_page_gets_a_cookie_that_scripts_cannot_read_and_acts_with_it(browser):
    cookie = browser.welcome.headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=Lax" in cookie
    assert browser.post("/api/v1/games", json=TABLE).json()["seats"][0]["name"] == "Ada"


def test_a_program_gets_no_cookie(watcher):
    assert "set-cookie" not in watcher.send("POST", "/guests", json={}).headers


@pytest.mark.parametrize(
    "headers", [{"X-CSRF-Token": ""}, {"X-CSRF-Token": "guess"}, {"Origin": "http://other.example"}]
)
def test_the_cookie_alone_changes_nothing(browser, headers):
    assert browser.post("/api/v1/games", json=TABLE, headers=headers).status_code == 403
    assert browser.delete("/api/v1/sessions", headers=headers).status_code == 403
    assert browser.get("/api/v1/me/games").json()["games"] == []


def test_a_token_outranks_the_cookie(browser, bob):
    headers = {"Authorization": f"Bearer {bob.token}", "X-CSRF-Token": ""}
    reply = browser.post("/api/v1/games", json=TABLE, headers=headers)
    assert reply.json()["seats"][0]["name"] == "Bob"


def test_a_wrong_password_does_not_cost_a_guest_their_session(hall, browser):
    name = Player.account(hall.url).name
    reply = browser.post("/api/v1/sessions", json={"name": name, "password": "not this one"})
    assert reply.status_code == 401
    assert browser.get("/api/v1/me").json()["player"]["name"] == "Ada"
    browser.post("/api/v1/sessions", json={"name": name, "password": PASSWORD})
    assert browser.get("/api/v1/me").json()["player"]["name"] == name


def test_a_cookie_whose_session_has_ended_leaves_a_watcher(hall, browser, ada, bob):
    Player(hall.url, browser.cookies["letterhall_session"]).send("DELETE", "/sessions")
    assert browser.get(f"/api/v1/games/{start_game(ada, bob)}").json()["you"] is None
    assert "letterhall_session" not in browser.cookies


def test_a_ban_closes_a_pages_socket_and_outlasts_its_cookie(hall, hall_admin, browser):
    cookie = f"letterhall_session={browser.cookies['letterhall_session']}"
    own_page = {"origin": hall.url, "additional_headers": {"Cookie": cookie}}
    game = browser.post("/api/v1/games", json=TABLE).json()
    with open_socket(hall.url, f"/games/{game['id']}/live", **own_page) as socket:
        socket.send("{}")
        live = Live(socket)
        assert live.receive()["game"]["you"] == 0
        hall_admin.send("PUT", f"/admin/members/{game['seats'][0]['player_id']}/ban", json={})
        while "error" not in (message := live.receive()):
            pass
        assert message["error"]["banned"]
        with pytest.raises(ConnectionClosed):
            live.receive()

    assert "You are banned from this hall for good." in browser.get("/").text
    assert browser.post("/api/v1/guests", json={}).json()["error"]["banned"]
    del browser.cookies["letterhall_session"]
    assert "this browser" in browser.post("/api/v1/guests", json={}).json()["error"]["message"]


def test_a_games_page_holds_no_rack_and_runs_no_inline_script(browser, ada, bob):
    game = start_game(ada, bob)
    page = browser.get(f"/games/{game}")
    policy = page.headers["Content-Security-Policy"]
    assert (page.status_code, page.headers["X-Content-Type-Options"]) == (200, "nosniff")
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert ada.view(game)["rack"] not in page.text
    for script in re.findall(r"<script[^>]*>", page.text):
        assert " src=" in script or "json" in script
    assert browser.get("/games/nothing").status_code == 404
