"""A whole game of each kind in Firefox and in WebKit, by mouse. tests/browser has Chromium's."""

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from letterhall_web.credentials import SESSION_COOKIE
from tests.browser.game.moves import non_word, own_turn
from tests.support.api import Player, start_game
from tests.support.game_page import any_move, outlast_double_tap
from tests.support.other_browsers import firefox, webkit

pytestmark = pytest.mark.heavy

NOTE_ERRORS = """window.errors = [];
for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
  addEventListener(type, (e) => errors.push(`${e.message ?? e.reason ?? e.violatedDirective}`))"""


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as running:
        yield running


class DrivenPage:
    def __init__(self, driver, player, game):
        self.driver = driver
        driver.get(f"{player.url}/credits")
        driver.delete_all_cookies()
        driver.add_cookie({"name": SESSION_COOKIE, "value": player.token, "path": "/"})
        driver.get(f"{player.url}/games/{game}")
        self.find("main.is-ready")
        driver.execute_script(NOTE_ERRORS)

    def until(self, script, *arguments):
        patience = WebDriverWait(self.driver, 60, poll_frequency=0.05)
        return patience.until(lambda driver: driver.execute_script(script, *arguments), script)

    def find(self, selector):
        return self.until("return document.querySelector(arguments[0])", selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.driver.execute_script(script, selector)

    def click(self, *elements):
        clicks = ActionChains(self.driver, duration=0)
        for element in elements:
            clicks.click(element)
        clicks.perform()

    def answer(self, label):
        self.find("dialog[open]:not(.is-settling)")
        self.click(self.driver.find_element("xpath", f"//dialog[@open]//button[.='{label}']"))
        self.until("return !document.querySelector('dialog[open]')")
        outlast_double_tap()

    def lay(self, action):
        """Every other tile is dragged, and the rest are picked and put."""
        if cells := action.get("cells"):
            self.click(*(self.find(f"[data-at={at}]") for at in cells))
        for index, tile in enumerate(action.get("tiles", ())):
            held = self.until(
                """return [...document.querySelectorAll("#hand .tile")]
                    .find((tile) => tile.textContent === arguments[0])""",
                "" if tile.get("blank") else tile["letter"],
            )
            square = self.find(f"[data-at={tile['at']}]")
            if index % 2:
                ActionChains(self.driver, duration=0).drag_and_drop(held, square).perform()
            else:
                self.click(held, square)
            if tile.get("blank"):
                self.answer(tile["letter"])

    def wait_for_turn(self, turn):
        self.until("return document.querySelector('#moves').dataset.turn >= arguments[0]", turn)

    def play(self, action, view):
        self.wait_for_turn(view["turn"])
        if action["type"] == "pass":
            self.click(self.find("#pass:not([aria-disabled=true], .is-settling)"))
            self.click(self.find("dialog[open]:not(.is-settling) :is(.primary, .danger)"))
            outlast_double_tap()
        else:
            self.lay(action)
            self.click(self.find("#play:not([aria-disabled=true], .is-settling)"))
        self.wait_for_turn(view["turn"] + 1)

    def expect_the_end(self, view):
        self.find(".tally")
        ranked = sorted(view["seats"], key=lambda seat: seat["place"])
        totals = [
            text.replace("\N{MINUS SIGN}", "-") for text in self.texts(".tally td:last-child")
        ]
        assert totals == [str(seat["score"]) for seat in ranked]
        letters = "".join(self.texts("#board [role=gridcell]"))
        assert letters == "".join(filter(str.isalpha, "".join(view["board"]))).upper()
        tile = self.find("#board [role=gridcell] > *")
        assert tile.size["width"] > 15
        assert not tile.value_of_css_property("background-color").endswith(", 0)")
        assert self.driver.execute_script("return errors") == []
        assert not self.find("#old-browser").is_displayed()


@pytest.mark.parametrize("rules", ["letterio", "letterpress"])
def test_against_the_computer(driver, hall, rules):
    driver.set_window_size(1200, 800)
    ada = Player.guest(hall.url, "Ada")
    game = start_game(ada, rules=rules, computers=["expert"])
    page = DrivenPage(driver, ada, game)
    while (view := own_turn(ada, game))["status"] == "playing":
        page.play(any_move(view), view)
    assert any(entry["seat"] == view["you"] and entry.get("words") for entry in view["history"])
    page.expect_the_end(view)


def test_literati_against_a_friend_in_a_narrow_window(driver, hall):
    driver.set_window_size(500, 880)
    ada, ben = Player.guest(hall.url, "Ada"), Player.guest(hall.url, "Ben")
    game = start_game(ada, ben, rules="literati", challenge="friendly")
    page = DrivenPage(driver, ada, game)
    page.click(page.find(".controls [data-toggles=panel]:not(.is-settling)"))
    assert page.find("#panel.is-open").is_displayed()
    page.click(page.find("#seats"))
    assert not page.find("#panel").is_displayed()

    # Unchallenged, anything stands, and whole racks empty the bag soonest.
    while (view := ada.view(game))["status"] == "playing":
        if view["to_move"] == view["you"]:
            page.play(non_word(view), view)
        elif view["to_move"] is not None:
            ben.act(view := ben.view(game), non_word(view))
        elif view["you"] in view["open_challenge"]["undecided"]:
            page.click(page.find("#accept:not([hidden], [aria-disabled=true], .is-settling)"))
            page.find(".tally")
        else:
            ben.act(view, {"type": "accept"})
    page.expect_the_end(view)
