"""Crosswords on one device: no rack shows until its player asks for it."""

import pytest
from playwright.sync_api import expect

from tests.browser.game.moves import play_of
from tests.support.amateur import PASS
from tests.support.api import Player
from tests.support.browser import SMALL_PHONE
from tests.support.game_page import Finger, centre

ADAS, GRANS = "CATSERN", "DOGLIMP"
CAT = play_of(["H8", "I8", "J8"], "CAT")
# Notes every tile that is ever put on the rack or laid, even if it is never painted.
WATCH_TILES = """window.tilesShown = "";
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) for (const node of addedNodes) {
    if (target.closest?.("#hand") || node.matches?.(".is-draft")) tilesShown += node.textContent;
  }
}).observe(document, { subtree: true, childList: true })"""


@pytest.fixture
def shared(hall, deal, visit):
    """`shared(*others, **options)`: the page of Ada, who moves first, and Gran beside her."""

    def shared(*others, device=SMALL_PHONE, tiles=None, allow=(), **options):
        deal(**{"racks": [ADAS, GRANS], "lots": False} | (tiles or {}))
        ada = Player.guest(hall.url, "Ada")
        opponents = ["local", *(other if isinstance(other, str) else "open" for other in others)]
        table = {"rules": "letterio", "opponents": opponents, "names": ["Gran"]}
        game = ada.post("/games", **table, options=options)["id"]
        for guest in (other for other in others if isinstance(other, Player)):
            guest.post(f"/games/{game}/join")
            guest.post(f"/games/{game}/start")
        ada.post(f"/games/{game}/start")
        table = visit(ada, game, device=device, allow=allow)
        table.page.add_init_script(WATCH_TILES)
        return table.open()

    return shared


def expect_cover(table, title, news=""):
    expect(table.page.locator("#cover-title")).to_have_text(title)
    expect(table.page.locator("#cover")).to_be_visible()
    expect(table.page.locator("#cover-news")).to_contain_text(news)
    assert (table.slots.count(), table.draft.count()) == (0, 0)
    table.page.keyboard.press("1")
    assert "Rack" not in table.announcer.text_content()
    on_board = sum(char != "." for char in "".join(table.board()))
    unseen = sum(table.view()["tile_counts"].values()) - on_board
    expect(table.page.locator(".unseen-summary strong").first).to_have_text(f"{unseen} unseen")


def take_device(table, name, news=""):
    expect_cover(table, f"Pass the device to {name}", news)
    table.button("Show rack").click()
    expect(table.page.locator("#cover")).to_be_hidden()


def tiles_shown(table):
    """Since it was last asked."""
    return set(table.page.evaluate("[tilesShown, tilesShown = ''][0]"))


def test_each_rack_shows_only_when_asked_for_and_as_it_was_left(shared):
    table = shared()
    page = table.page
    page.keyboard.type("cat23")
    table.press("pass")
    expect(table.detail).to_have_text("Show the rack first.")
    assert (tiles_shown(table), table.dialog.count(), table.view()["turn"]) == (set(), 0, 0)

    take_device(table, "Ada")
    table.press("shuffle")
    kept = "".join(face for face in table.rack() if face not in "CAT")
    table.play(CAT, table.view())
    expect_cover(table, "Pass the device to Gran", "Ada played CAT for")
    assert tiles_shown(table) == set(ADAS)

    take_device(table, "Gran")
    table.press("shuffle")
    table.lay(play_of(["H9", "I9"], "DO"))
    order = table.rack()
    table.reload()
    expect_cover(table, "Pass the device to Gran")
    assert tiles_shown(table) == set()
    take_device(table, "Gran")
    page.goto("/rules")
    page.go_back()
    take_device(table.wait_ready(), "Gran")
    # A browser that keeps the page for Back only tells it so.
    page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }))")
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    take_device(table, "Gran")
    expect(table.draft).to_have_text(["D", "O"])
    assert table.rack() == order

    table.press("swap")
    page.keyboard.type("gl")
    table.dialog.get_by_role("button", name="Swap 2 tiles").click()
    take_device(table, "Ada", "Gran swapped 2 tiles.")
    assert table.rack().startswith(kept)
    assert sorted(table.rack()) == sorted(table.view()["rack"])


def test_no_double_tap_or_second_enter_shows_the_next_rack(shared):
    table = shared()
    take_device(table, "Ada")
    table.play(CAT, table.view())
    table.settled(table.button("Show rack"))
    table.page.keyboard.press("Enter")
    expect_cover(table, "Pass the device to Gran")

    finger, point = Finger(table.page), centre(table.button("Show rack"))
    finger.double_tap(point)
    expect(table.slots).to_have_count(7)
    expect(table.page.locator("#hand [aria-pressed=true]")).to_have_count(0)

    # A tap that comes with the cover was meant for what lay there before.
    with_the_cover = """() => new Promise((resolve) => new MutationObserver(() => {
        document.getElementById("show-rack").click();
        resolve();
    }).observe(document.getElementById("cover"), { attributeFilter: ["hidden"] }))"""
    table.page.evaluate(f"() => {{ window.tapped = ({with_the_cover})() }}")
    table.player.act(table.view(), PASS)
    table.page.evaluate("tapped")
    expect_cover(table, "Pass the device to Ada", "Gran passed.")


def test_no_rack_shows_while_others_move_and_a_question_goes_with_its_turn(shared, hall):
    ben = Player.guest(hall.url, "Ben")
    table = shared(ben, "relaxed", clock={"turn_seconds": 600})
    take_device(table, "Ada", "The clock is running.")
    table.play(CAT, table.view())
    take_device(table, "Gran", "The clock is running.")
    table.press("swap")
    expect(table.dialog).to_be_visible()
    table.player.act(table.view(), PASS)
    expect(table.dialog).to_have_count(0)
    expect_cover(table, "The racks are hidden", "Gran passed.")
    expect(table.button("Show rack")).to_be_hidden()

    tiles_shown(table)
    ben.act(ben.view(table.game), PASS)
    expect_cover(table, "Pass the device to Ada", "Computer (relaxed)")
    assert tiles_shown(table) == set()

    table.button("More").click()
    table.button("Resign").click()
    expect(table.dialog).to_contain_text("Resign for Ada?")
    table.dialog.get_by_role("button", name="Resign").click()
    take_device(table, "Gran", "Ada resigned.")
    # She now has nobody to hide her rack from.
    table.play(PASS, table.view())
    assert sorted(table.rack()) == sorted(GRANS)


def test_a_game_is_challenged_accepted_and_played_again_by_name(shared):
    table = shared(challenge="friendly", tiles={"bag": ""})
    squares = [f"{column}8" for column in "HIJKLMN"]
    take_device(table, "Ada")
    table.play(play_of(squares, ADAS), table.view())
    expect_cover(table, "The racks are hidden", "Ada played CATSERN")
    expect(table.headline).to_have_text("Waiting for Gran to accept")
    table.button("Challenge").click()
    take_device(table, "Ada", "Gran showed that CATSERN is not a word")
    assert sorted(table.rack()) == sorted(ADAS)

    table.play(play_of(squares, "CANTERS"), table.view())
    table.button("Accept").click()
    expect(table.headline).to_contain_text("Ada won by")
    table.expect_final_scores()
    expect(table.page.locator("#cover")).to_be_hidden()
    record = table.page.request.get(f"{table.player.url}/api/v1/games/{table.game}/export").text()
    assert "#player2 Gran" in record
    table.button("Rematch").click()
    expect(table.page.locator("#cover-title")).to_have_text("Pass the device to Gran")
