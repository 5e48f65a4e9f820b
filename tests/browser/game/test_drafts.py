"""Where a draft and its cursor go, and that its preview agrees with the rules."""

import random

from playwright.sync_api import expect

from letterhall.rules import Word, WordRepeated
from letterhall.rules.letterpress import REPEAT_RULES, SHAPES, LetterpressPosition
from letterhall.rules.letterpress.shapes import cells_of
from letterhall.rules.ruleset import Tally
from letterhall.rules.squares import with_marks
from tests.support.api import Player
from tests.support.browser import SMALL_PHONE
from tests.support.game_page import Finger, centre


def test_escape_leaves_the_cursor_where_the_word_began(duel, visit):
    game, ada, _ = duel()
    table = visit(ada, game).open()
    letters = table.rack().replace("?", "").lower()
    table.square("F8").click()
    table.page.keyboard.type(letters[:3])
    table.page.keyboard.press("Escape")
    expect(table.square("F8")).to_be_focused()
    table.page.keyboard.type(letters[3])
    expect(table.square("F8")).to_have_text(letters[3].upper())


def test_a_hint_on_a_zoomed_board_is_in_sight(solo, visit):
    game, ada = solo()
    table = visit(ada, game, device=SMALL_PHONE).open()
    Finger(table.page).double_tap(centre(table.square("A1")))
    expect(table.page.locator("#board")).to_contain_class("is-zoomed")
    table.page.locator("#hint").tap()
    expect(table.draft).not_to_have_count(0)
    for tile in table.draft.all():
        expect(tile).to_be_in_viewport(ratio=0.99)


def test_a_departed_players_word_leaves_a_shared_tray(hall, visit):
    ada = Player.guest(hall.url, "Ada")
    game = ada.post("/games", rules="letterpress", opponents=["local", "local"])["id"]
    view = ada.post(f"/games/{game}/start")
    table = visit(ada, game).open()
    table.lay({"cells": ["A1", "B1"]})
    expect(table.hand).to_have_count(2)
    ada.act(view, {"type": "resign"})
    expect(table.page.locator(".seat.has-left")).to_have_count(1)
    expect(table.hand).to_have_count(0)


def random_word(rng):
    """A Letterpress position and a word for it, as the page is given them and as they come out."""
    shape, seats = rng.choice(list(SHAPES.values())), rng.randint(2, 6)
    cells = cells_of(shape)
    marks = rng.choices([".", *map(str, range(seats))], [rng.random(), 9, *[1] * (seats - 1)], k=99)
    rounds = rng.choice([None, 9])
    position = LetterpressPosition(
        board=with_marks(shape, {cell: rng.choice("ABC") for cell in cells}),
        owners=with_marks(shape, dict(zip(cells, marks, strict=False))),
        played=("".join(rng.choices("ABC", k=5)),),
        captures=tuple(rng.choices(range(20), k=seats)),
        repeats=rng.choice(list(REPEAT_RULES)),
        rounds=rounds,
    )
    active = rng.sample(range(seats), rng.randint(2, seats))
    tallies, seat = [Tally()] * seats, active[0]
    move = Word(tuple(rng.sample(cells, rng.randint(2, 9))))
    view = position.show(tallies, active) | {
        "options": {"rounds": rounds, "repeats": position.repeats},
        "seats": [
            {"score": score, "left": None if index in active else "resign"}
            for index, score in enumerate(position.scores)
        ],
    }
    given = [view, seat, list(map(str, move.cells))]
    try:
        outcome = position.judge(seat, move, active)
    except WordRepeated:
        return given, None
    after = position.after(seat, move, outcome)
    return given, {
        "taken": list(map(str, outcome.taken)),
        "scores": list(after.scores),
        "blocked": after.show(tallies, active)["blocked"],
        "ends": after.ending(tallies, active) == "board_full",
    }


def test_the_letterpress_preview_agrees_with_the_rules_on_any_word(new_page):
    rng = random.Random(1)
    words, expected = zip(*(random_word(rng) for _ in range(400)), strict=True)
    page = new_page()
    page.goto("/credits")
    previews = page.evaluate(
        """async (words) => {
            const capture = await import("/static/js/game/letterpress/capture.js");
            const { charAt } = await import("/static/js/game/board/squares.js");
            return words.map(([view, seat, cells]) => {
                const word = cells.map((at) => charAt(view.board, at)).join("");
                if (capture.repeatedIn(word, view.played, view.options.repeats)) return null;
                const { taken, scores, blocked, ends } = capture.outcomeOf(view, seat, cells);
                return { taken, scores, blocked: [...blocked], ends };
            });
        }""",
        words,
    )
    assert {None, True, False} == {outcome and outcome["ends"] for outcome in expected}
    assert previews == list(expected)
