"""A second tap does nothing that the first did not mean, and a costly one asks first."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.game.moves import with_a_word
from tests.support.amateur import PASS
from tests.support.api import Player, start_game
from tests.support.browser import PHONE
from tests.support.game_page import Finger, any_move, centre, outlast_double_tap


class Doubler:
    """Taps everything twice. The touches carry their own times, and also wait them out."""

    def __init__(self, table, gaps=(0.05, 0.4)):
        self.table, self.page = table, table.page
        self._finger, self._rng, self._gaps = Finger(table.page), random.Random(1), gaps

    def tap(self, locator):
        # This waits until the target takes taps and lies still.
        locator.click(trial=True)
        self._finger.double_tap(centre(locator), self._rng.uniform(*self._gaps), waits=True)

    def press(self, name):
        self.tap(self.page.locator(f"#{name}"))

    def answer(self, name):
        self.tap(self.table.dialog.get_by_role("button", name=name))
        expect(self.table.dialog).to_be_hidden()
        outlast_double_tap()

    def move(self, action, view):
        if action["type"] == "pass":
            self.press("pass")
            self.answer("Pass")
            return
        # A double tap on a crossword's board is the gesture that zooms it.
        if action["type"] == "play":
            self.table.lay(action)
        for at in action.get("cells", ()):
            self.tap(self.table.square(at))
        self.press("play")


def on_one_device(hall, rules, **options):
    ada = Player.guest(hall.url, "Ada")
    game = ada.post("/games", rules=rules, opponents=["local"], options=options)["id"]
    ada.post(f"/games/{game}/start")
    return game, ada


def test_pass_tapped_twice_takes_one_turn(hall, solo, visit):
    for game, ada in (on_one_device(hall, "letterpress"), solo(rules="literati")):
        table = visit(ada, game, device=PHONE).open()
        turn = table.view()["turn"]
        Doubler(table, gaps=(0.35, 0.4)).move(PASS, table.view())
        table.wait_for_turn(turn + 1)
        expect(table.page.locator("#play")).not_to_have_attribute("aria-busy", "true")
        view = table.view()
        own = [entry for entry in view["history"] if entry["seat"] in view["your_seats"]]
        assert [entry["type"] for entry in own] == ["pass"]
        expect(table.dialog).to_be_hidden()


def test_every_pass_and_a_costly_challenge_asks_first(solo, duel, visit):
    game, ada = solo(rules="letterpress", rounds=10)
    table = visit(ada, game).open()
    table.press("pass")
    expect(table.dialog).to_contain_text("Computer (relaxed) can end the game by passing too.")

    game, ada, ben = duel(challenge="strict")
    view, word = with_a_word(ada, game, ben)
    table = visit(ada, game).open()
    table.press("pass")
    expect(table.dialog).to_contain_text("You will score nothing this turn.")
    table.page.keyboard.press("Escape")
    table.lay(word)
    table.press("pass")
    expect(table.dialog).to_contain_text("The tiles that you have laid will not be played.")
    table.dialog.get_by_role("button", name="Cancel").click()
    expect(table.draft).to_have_count(len(word["tiles"]))

    ada.act(view, word)
    table = visit(ben, game).open()
    table.press("challenge")
    expect(table.dialog).to_contain_text("If the move stands, you lose a turn.")
    assert table.view()["turn"] == view["turn"] + 1


def test_the_last_play_tapped_twice_shows_the_result(duel, visit):
    game, ada, ben = duel(rules="letterpress", rounds=1)
    ada.act(ada.view(game), PASS)
    table = visit(ben, game, device=PHONE).open()
    Doubler(table, gaps=(0.35, 0.4)).move(any_move(view := table.view()), view)
    expect(table.page.locator("#result")).to_be_visible()
    table.settled(table.page.locator("#rematch"))
    assert (table.view()["rematch"], table.page.url.endswith(game)) == (None, True)


def test_after_a_hint_enter_plays_it(solo, visit):
    game, ada = solo(rules="letterpress")
    table = visit(ada, game).open()
    turn = table.view()["turn"]
    table.press("hint")
    expect(table.detail).to_contain_text("Hint 1 of")
    word = table.rack()
    table.page.keyboard.press("Enter")
    table.wait_for_turn(turn + 1)
    assert table.view()["history"][turn]["words"] == [word]


@pytest.mark.heavy
@pytest.mark.parametrize("rules", ["letterio", "literati", "letterpress"])
def test_a_whole_game_with_every_tap_doubled(hall, visit, rules):
    if rules == "letterpress":
        game, ada = on_one_device(hall, rules, challenge="strict", rounds=4)
    else:
        ada = Player.guest(hall.url, "Ada")
        game = start_game(ada, rules=rules, computers=["normal"], challenge="strict")
    table = visit(ada, game, device=PHONE).open()
    doubler, meant = Doubler(table), []
    doubler.tap(table.button("More"))
    doubler.press("resign")
    doubler.answer("Cancel")

    while (view := table.wait_for_own_turn_or_end())["status"] == "playing":
        table.wait_for_turn(view["turn"])
        if view["to_move"] is None:
            doubler.press("accept")
            expect(table.page.locator("#result")).to_be_visible()
            continue
        if len(meant) == 1 and view.get("swap_limit"):
            action = {"type": "swap", "letters": table.rack()[0]}
            doubler.press("swap")
            table.dialog.locator(".slot").first.click()
            doubler.answer("Swap")
        elif len(meant) == 3 and view["open_challenge"]:
            action = {"type": "challenge"}
            doubler.press("challenge")
            doubler.answer("Challenge")
        else:
            action = PASS if len(meant) == 2 else any_move(view)
            doubler.move(action, view)
        meant.append((view["turn"], action["type"], action.get("cells")))
        table.wait_for_turn(view["turn"] + 1)

    view = table.expect_final_scores()
    assert meant == [
        (turn, entry["type"], entry.get("cells"))
        for turn, entry in enumerate(view["history"])
        if entry["seat"] in view["your_seats"]
    ]
    assert len(meant) > 4
    expect(table.page.locator("#result")).to_be_visible()
    assert (view["rematch"], table.page.url.endswith(game)) == (None, True)
