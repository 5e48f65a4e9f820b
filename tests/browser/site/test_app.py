"""The site as an app: installing it, losing the connection, and its links in other apps."""

import struct

from playwright.sync_api import expect

from tests.browser.site.steps import game_row, open_table
from tests.support.api import Player
from tests.support.browser import accessibility_faults, launch_options
from tests.support.processes import fetch, free_port


def size_of_png(reply):
    assert reply.headers["content-type"] == "image/png"
    return struct.unpack(">II", reply.body()[16:24])


def test_chromium_would_install_it(browser, hall, tmp_path):
    # It installs nothing from the private windows that other tests use.
    with browser.browser_type.launch_persistent_context(tmp_path, **launch_options()) as profile:
        page = profile.pages[0]
        page.goto(hall.url)
        devtools = profile.new_cdp_session(page)
        assert devtools.send("Page.getAppManifest")["errors"] == []
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        for icon in page.request.get(f"{hall.url}/manifest.webmanifest").json()["icons"]:
            width, height = size_of_png(page.request.get(hall.url + icon["src"]))
            assert icon["sizes"] == f"{width}x{height}"


def test_a_lost_connection_shows_on_an_open_page_and_a_new_one_and_both_heal(
    new_page, hall, start_service
):
    web = start_service("web", game_address=hall.addresses["game"])
    lobby = new_page(url=web.url, service_workers="allow", allow=["net::ERR_", "WebSocket"])
    lobby.goto("/lobby")
    lobby.evaluate("navigator.serviceWorker.ready")
    lobby.wait_for_function("() => navigator.serviceWorker.controller")
    lobby.context.new_cdp_session(lobby).send("Network.clearBrowserCache")
    web.kill()

    expect(lobby.get_by_text("Connection lost")).to_be_visible()
    page = lobby.context.new_page()
    page.goto("/rules")
    expect(page.get_by_role("heading")).to_have_text("Letterhall is out of reach")
    expect(page.locator(".piece").first).to_have_css("display", "grid")
    missed = open_table(Player.guest(hall.url), "literati", ["open", "open"], listed=True)

    web.start()
    expect(page.get_by_role("heading", level=1)).to_have_text("How to play")
    expect(game_row(lobby, "tables", missed)).to_be_visible()
    expect(lobby.get_by_text("Connection lost")).to_be_hidden()


def test_without_the_game_service_home_opens_and_the_lobby_waits_for_it(
    new_page, hall, start_service
):
    port = free_port()
    web = start_service("web", wait=False, game_address=f"127.0.0.1:{port}")
    web.wait_until(lambda: fetch(f"{web.url}/rules"))
    page = new_page(url=web.url, allow=["status of 503"])
    page.goto("/")
    page.get_by_role("button", name="Play the computer").first.click()
    expect(page.locator("#toast .error")).to_be_visible()

    assert page.goto("/lobby").status == 503
    expect(page.get_by_role("heading")).to_have_text("Back in a moment")
    assert accessibility_faults(page) == []
    inner = {f"{name}_address": hall.addresses[name] for name in ("lexicon", "ai")}
    start_service("game", port=port, **inner)
    expect(page.get_by_text("Nobody is looking for a game just now")).to_be_visible()


def test_an_invitation_has_a_preview_for_a_reader_without_script(new_page, hall):
    game = open_table(Player.guest(hall.url, "Ada"), "letterpress")
    page = new_page(java_script_enabled=False)
    page.goto(f"/games/{game}?from=chat")

    def meta(name):
        return page.locator(f"meta[property='og:{name}']").get_attribute("content")

    assert meta("title") == "\u2068Ada\u2069 invites you to play Letterpress"
    assert "take your seat" in meta("description")
    assert meta("url") == f"{hall.url}/games/{game}"
    assert meta("image").startswith(hall.url)
    declared = int(meta("image:width")), int(meta("image:height"))
    assert size_of_png(page.request.get(meta("image"))) == declared
    assert page.locator("meta[name=robots]").get_attribute("content") == "noindex"
