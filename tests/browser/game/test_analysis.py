"""The analysis board, from each of its three starts."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import Player, in_turn_order, start_game
from tests.support.browser import DESKTOP, SMALL_PHONE, accessibility_faults, overflows
from tests.support.game_page import GamePage
from tests.support.records import SLIPPED_RECORD, endgame_board

pytestmark = pytest.mark.heavy

# The AI may be busy, and the page then asks again.
BUSY = ["status of 503"]


class Fingers:
    def __init__(self, page):
        self.page = page

    def press(self, target):
        target.tap()

    def play(self, action, view):
        table = GamePage(self.page, None, None)
        table.tap_move(action)
        table.tap(self.page.locator("#play"))


class Keys:
    """Reaches everything by Tab alone."""

    def __init__(self, page):
        self.page = page

    def press(self, target):
        expect(target).to_be_visible()
        for _ in range(100):
            if target.evaluate("element => element === document.activeElement"):
                return self.page.keyboard.press("Space" if is_file_field(target) else "Enter")
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")

    def play(self, action, view):
        GamePage(self.page, None, None).type_move(action, view)
        self.page.keyboard.press("Enter")


def is_file_field(target):
    return target.get_attribute("type") == "file"


def choose_file(page, hands, content):
    page.wait_for_load_state()
    with page.expect_file_chooser() as choosing:
        hands.press(page.locator("#file"))
    choosing.value.set_files({"name": "game.gcg", "mimeType": "text/plain", "buffer": content})


def best_moves(page):
    expect(page.locator("#best-list .choice").first).to_be_visible()
    return page.locator("#best-list .choice")


@pytest.mark.parametrize(
    ("device", "hands"), [(SMALL_PHONE, Fingers), (DESKTOP, Keys)], ids=["phone", "keyboard"]
)
def test_a_file_is_imported_a_turn_analysed_and_a_puzzle_solved(hall, new_page, device, hands):
    page = new_page(Player.account(hall.url), device=device, allow=[*BUSY, "status of 400"])
    hands, headline = hands(page), page.locator("#headline")
    page.goto("/")
    hands.press(page.get_by_role("link", name="Analysis board"))
    page.wait_for_url("**/analysis")
    for content, refusal in (
        (b"x" * 100_000, "This file is too large. A game record may take 45 KiB."),
        (b"Milk, eggs, bread", "This is not a GCG file, or it has no moves."),
    ):
        choose_file(page, hands, content)
        expect(page.locator("#file-problem")).to_have_text(refusal)
    choose_file(page, hands, SLIPPED_RECORD.encode())

    expect(headline).to_have_text("Ann Lee to move")
    hands.press(page.get_by_text("1 warning about this file"))
    expect(page.locator("#slip-list")).to_contain_text("line 4")
    hands.press(page.locator("#next"))
    expect(headline).to_have_text("Bo <b>Ek</b> to move")
    expect(page.locator("#best")).to_have_attribute("data-done", "true", timeout=120_000)
    expect(page.locator("#effort")).to_contain_text("deals simulated")
    expect(best_moves(page).first).to_contain_text(re.compile("equity.*wins"))
    expect(best_moves(page).filter(has_text="Played")).to_contain_text("JUKEBOXES")
    assert (accessibility_faults(page), overflows(page)) == ([], False)

    word = best_moves(page).first.locator("strong").inner_text()
    hands.press(best_moves(page).first)
    hands.press(page.locator("#play"))
    expect(headline).to_have_text("Ann Lee to move")
    expect(page.locator("#trail [aria-current]")).to_contain_text(word)

    stranger = new_page(allow=["status of 401"])
    stranger.goto(page.locator("#link").input_value())
    expect(stranger.locator("#trail [aria-current]")).to_contain_text(word)
    expect(stranger.locator("#sign-in")).to_be_visible()

    hands.press(page.locator(".wordmark"))
    hands.press(page.locator('a[href="/puzzles/classic"]'))
    expect(page.locator("#remainder")).to_contain_text("tries left", timeout=120_000)
    spy = Player.guest(hall.url)
    puzzle = spy.post(f"/puzzles/{spy.get('/puzzles/daily/classic')['id']}/give-up")
    hands.play(puzzle["answer"]["action"], puzzle["view"])
    expect(headline).to_have_text("Solved!")


def test_a_crossword_is_set_up_and_a_move_of_ones_own_tried(hall, new_page):
    page = new_page(Player.account(hall.url), allow=BUSY)
    page.goto("/analysis/classic/setup?words=de")
    page.locator("[data-at=H8]").focus()
    page.keyboard.type("t")
    page.locator("[name=letters]").fill("t?ür")
    page.get_by_label("Rack").fill("enaxqdo")
    page.get_by_label("Score of Player 2").fill("4")
    page.get_by_role("button", name="Analyse").click()
    best_moves(page)
    expect(page.locator("[data-at=I8]")).to_have_accessible_name("I8, blank as Ü")

    page.locator("[data-at=K8]").click()
    page.keyboard.type("q\n")
    expect(page.locator("#detail")).to_have_text("TÜRQ is not in the word list.")
    page.keyboard.press("Backspace")
    page.keyboard.type("en\n")
    expect(page.locator("#headline")).to_have_text("Player 2 to move")
    page.get_by_role("link", name="Edit").click()
    expect(page.locator("[data-at=L8]")).to_contain_text("N")
    expect(page.get_by_label("To move")).to_have_value("1")


def test_an_endgame_is_stepped_through(hall, new_page):
    page = new_page(Player.account(hall.url), allow=BUSY)
    page.goto(f"/analysis/classic?board={'_'.join(endgame_board())}&racks=SO&scores=300_100")
    expect(page.locator("#effort")).to_have_text("Exact")
    expect(page.locator("#trail-title")).to_have_text("Best play to the end")
    margin = int(page.locator("#detail").inner_text().rpartition("wins by ")[2])
    for step in page.locator("#trail .choice").all()[1:]:
        page.locator("#next").click()
        expect(step).to_have_attribute("aria-current", "step")
    expect(page.locator("#headline")).to_have_text("Game over")
    own, rival = map(int, page.locator(".seat-score").all_inner_texts())
    assert own - rival == margin


def test_letterpress_is_set_up(hall, new_page):
    page = new_page(Player.account(hall.url), device=SMALL_PHONE, allow=BUSY)
    page.goto("/analysis/letterpress/setup")
    page.get_by_label("Letters, row by row").fill("catsedogrnpinmelutabfhwyk")
    for _ in range(2):
        page.locator("[data-at=A1]").tap()
    page.get_by_role("button", name="Analyse").tap()
    best_moves(page).first.tap()
    expect(page.locator("[data-at=A1]")).to_have_accessible_name(re.compile("held by Player 2"))
    page.locator("#play").tap()
    expect(page.locator("#headline")).to_have_text("Player 2 to move")


def test_a_reviews_turn_opens_for_a_guest(hall, new_page):
    players = [Player.guest(hall.url, name) for name in ("Ada", "Bob")]
    game = start_game(*players)
    first, second = in_turn_order(game, *players)
    for player, action in ((first, "pass"), (second, "pass"), (first, "resign")):
        player.act(player.view(game), {"type": action})
    page = new_page(first, allow=BUSY)
    page.goto(f"/games/{game}/review#turn-2")
    expect(page.locator("#remainder")).to_have_text("2 of 3")
    page.get_by_role("link", name="Analyse").click()
    expect(page.locator("#remainder")).to_have_text("2 of 2")
    expect(best_moves(page).filter(has_text="Played")).to_contain_text("Pass")
