"""The game page as a player works it: by mouse, by finger or by keyboard alone."""

import random
import time

from playwright.sync_api import expect

from letterhall.rules import Square
from letterhall.story.wording import numeral
from tests.support.amateur import choose_move
from tests.support.browser import PATIENCE_MS

# Playwright's own waits poll, which keeps a page drawing frames.
_WAIT_FOR_TURN = """([turn, patience]) => new Promise((resolve, reject) => {
  const moves = document.getElementById("moves");
  const check = () => Number(moves.dataset.turn) >= turn && resolve();
  new MutationObserver(check).observe(moves, { attributes: true });
  setTimeout(() => reject(new Error(`The page never heard of turn ${turn}`)), patience);
  check();
})"""
# A button that has just been pressed, or has just appeared, takes no press.
_WAIT_TO_SETTLE = """(element) => new Promise((resolve) => {
  const check = () => element.matches(".is-settling") || resolve();
  new MutationObserver(check).observe(element, { attributes: true });
  check();
})"""


def outlast_double_tap():
    """After a dialog's answer. The deal may put the next tap in the same place, as a repeat."""
    time.sleep(0.5)


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Finger:
    """Real touch input, which Playwright offers only for taps."""

    def __init__(self, page):
        self._devtools = page.context.new_cdp_session(page)

    def _touch(self, kind, *points, **more):
        touches = [{"x": x, "y": y} for x, y in points]
        event = {"type": kind, "touchPoints": touches, **more}
        self._devtools.send("Input.dispatchTouchEvent", event)

    def carry(self, start, end, steps=3):
        """Press and slide, without letting go."""
        self._touch("touchStart", start)
        for step in range(1, steps + 1):
            self.slide([a + (b - a) * step / steps for a, b in zip(start, end, strict=True)])

    def slide(self, point):
        self._touch("touchMove", point)

    def let_go(self):
        self._touch("touchEnd")

    def double_tap(self, point, apart=0.1, *, waits=False):
        """The touches carry their own times, so a slow machine cannot part them."""
        start = time.time()
        for delay in (0, apart):
            time.sleep(max(0, start + delay - time.time()) if waits else 0)
            self._touch("touchStart", point, timestamp=start + delay)
            self._touch("touchEnd", timestamp=start + delay + 0.03)


class GamePage:
    """One player's page. `player` is the same person through the API."""

    def __init__(self, page, player, game):
        self.page, self.player, self.game = page, player, game
        self.headline, self.detail = page.locator("#headline"), page.locator("#detail")
        self.earlier = page.locator("#earlier")
        self.slots, self.hand = page.locator("#hand .slot"), page.locator("#hand .slot > *")
        self.draft = page.locator("#board .is-draft")
        self.dialog = page.get_by_role("dialog")
        self.announcer = page.locator("#announcer")
        self.scores = page.locator(".seat-score")

    def open(self, suffix=""):
        self.page.goto(f"{self.player.url}/games/{self.game}{suffix}")
        return self.wait_ready()

    def reload(self):
        self.page.reload()
        self.wait_ready()

    def wait_ready(self):
        self.page.wait_for_selector("main.is-ready")
        return self

    def view(self):
        return self.player.view(self.game)

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def square(self, at):
        return self.page.locator(f"[data-at={at}]")

    def rack(self):
        """The tiles on the rack from left to right, with "?" for a blank."""
        return "".join(letter or "?" for letter in self.hand.all_text_contents())

    def rack_tile(self, face):
        return self.hand.nth(self.rack().index(face))

    def board(self):
        """The tiles drawn on a crossword board, as the rows of a view."""
        return self.page.evaluate(
            """() => [...document.querySelectorAll("#board [role=row]")].map((row) =>
                [...row.children].map(({ firstElementChild: tile }) =>
                    !tile ? "."
                    : tile.matches(".is-blank") ? tile.textContent.toLowerCase()
                    : tile.textContent
                ).join(""))"""
        )

    def settled(self, locator):
        locator.evaluate(_WAIT_TO_SETTLE)
        return locator

    def tap(self, locator):
        self.settled(locator)
        self.page.touchscreen.tap(*centre(locator))

    def drag(self, source, target):
        mouse = self.page.mouse
        mouse.move(*centre(source))
        mouse.down()
        mouse.move(*centre(target), steps=2)
        mouse.up()

    def walk_to(self, at):
        """Arrow keys only. From the page's start, the first press enters the board."""
        keyboard, goal = self.page.keyboard, Square.parse(at)
        if not self._focused_square():
            keyboard.press("ArrowDown")
        now = Square.parse(self._focused_square())
        for key, count in (
            ("ArrowDown", goal.row - now.row),
            ("ArrowUp", now.row - goal.row),
            ("ArrowRight", goal.column - now.column),
            ("ArrowLeft", now.column - goal.column),
        ):
            for _ in range(count):
                keyboard.press(key)

    def _focused_square(self):
        return self.page.evaluate("document.activeElement.dataset.at")

    def tab_to(self, selector):
        target = self.page.locator(selector)
        for _ in range(40):
            if target.evaluate("(element) => element === document.activeElement"):
                self.settled(target)
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reached {selector}")

    def lay(self, action):
        """Lay out a move with the mouse and the letter keys."""
        for at in action.get("cells", ()):
            self.page.mouse.click(*centre(self.square(at)))
        if tiles := action.get("tiles"):
            self.page.mouse.click(*centre(self.square(tiles[0]["at"])))
            self.type_tiles(tiles)

    def type_move(self, action, view):
        """Lay out a move by keyboard alone."""
        if tiles := action.get("tiles"):
            self.walk_to(tiles[0]["at"])
            self.page.keyboard.press("Space")
            self.type_tiles(tiles)
        for row, column in map(Square.parse, action.get("cells", ())):
            self.page.keyboard.press(view["board"][row][column].lower())

    def tap_move(self, action):
        """Lay out a move by taps alone: each tile, and then its square."""
        for at in action.get("cells", ()):
            self.tap(self.square(at))
        for tile in action.get("tiles", ()):
            self.tap(self.rack_tile("?" if tile.get("blank") else tile["letter"]))
            self.tap(self.square(tile["at"]))
            if tile.get("blank"):
                self.name_blank(tile["letter"])
            expect(self.square(tile["at"])).to_have_text(tile["letter"])

    def name_blank(self, letter):
        self.dialog.get_by_role("button", name=letter, exact=True).tap()
        outlast_double_tap()

    def type_tiles(self, tiles):
        """Type a play from an arrow that points across on its first square."""
        keyboard = self.page.keyboard
        if len(tiles) > 1 and tiles[0]["at"][0] == tiles[1]["at"][0]:
            keyboard.press("Space")
        for tile in tiles:
            letter = tile["letter"]
            keyboard.press(f"Shift+{letter}" if tile.get("blank") else letter.lower())

    def play(self, action, view):
        """Make a move, and wait until the page lists it."""
        if action["type"] == "pass":
            self.pass_turn()
            outlast_double_tap()
        else:
            self.lay(action)
            self.page.keyboard.press("Enter")
        self.wait_for_turn(view["turn"] + 1)

    def pass_turn(self):
        self.press("pass")
        self.dialog.locator(".primary").click()
        expect(self.page.locator("dialog")).to_have_count(0)

    def press(self, name):
        """A button by its id, even one that only says why it cannot be used."""
        self.settled(self.page.locator(f"#{name}")).click(force=True)

    def play_any_move(self):
        view = self.view()
        self.wait_for_turn(view["turn"])
        action = any_move(view)
        self.play(action, view)
        return action

    def wait_for_turn(self, turn):
        """Until the page has heard of so many turns."""
        self.page.evaluate(_WAIT_FOR_TURN, [turn, PATIENCE_MS])

    def wait_for_own_turn_or_end(self):
        self.page.wait_for_selector("#status[data-tone=yours], #scores:not([hidden])")
        return self.view()

    def expect_final_scores(self):
        expect(self.page.locator(".tally")).to_be_attached()
        view = self.view()
        assert view["status"] == "finished"
        ranked = sorted(view["seats"], key=lambda seat: seat["place"])
        totals = self.page.locator(".tally td:last-child")
        expect(totals).to_have_text([numeral(seat["score"]) for seat in ranked])
        return view


def any_move(view):
    return choose_move(view, random.Random(view["turn"]))
