"""The second of two Letterpress players may take over the first word."""

from random import Random

import pytest

from letterhall import rules
from letterhall.rules import LETTERIO, LETTERPRESS, BadRequest, Challenge, Pass, TakeOver
from tests.rules.table import cells, letterpress

BOARD = "CATS DOGX XXXX"
CAT, DOG, PHONY = cells("A1 B1 C1"), cells("A2 B2 C2"), cells("A3 B3")


def is_open(table):
    return table.view()["may_take_over"]


def test_the_word_changes_hands_and_the_opener_moves_again():
    table = letterpress(BOARD, fair_start=True)
    assert not is_open(table)
    table.take_turns(CAT)
    assert is_open(table)
    table.take_turns(TakeOver())
    view = table.view()
    assert (view["owners"][0], view["played"], view["to_move"]) == ("111.", ["CAT"], 0)
    assert view["history"][1] == {
        "seat": 1,
        "type": "take_over",
        "words": [],
        "score": 3,
        "taken": ["A1", "B1", "C1"],
    }
    assert (table.game.scores, is_open(table)) == ((0, 3), False)


def test_with_fixed_rounds_the_turn_changes_hands_too():
    table = letterpress(BOARD, fair_start=True, rounds=1)
    table.take_turns(CAT, TakeOver())
    assert (table.game.scores, table.view()["rounds_left"]) == ((0, 3), 1)
    table.take_turns(cells("A2 B2 C2 D1"))
    assert (table.game.result.ending, table.game.scores) == ("rounds", (4, 3))


@pytest.mark.parametrize(
    "before",
    [
        (),
        (Pass(),),
        (Pass(), CAT),
        (CAT, DOG),
        (CAT, Pass()),
        (CAT, TakeOver()),
        (CAT, TakeOver(), DOG),
    ],
)
def test_only_the_reply_to_the_first_word_can_take_it_over(before):
    table = letterpress(BOARD, fair_start=True)
    table.take_turns(*before)
    with pytest.raises(BadRequest, match="Only the first word"):
        table.take_turns(TakeOver())


def test_it_is_off_by_default_and_then_leaves_no_trace():
    table = letterpress(BOARD)
    table.take_turns(CAT)
    with pytest.raises(BadRequest, match="without a fair start"):
        table.take_turns(TakeOver())
    assert "fair_start" not in table.game.options.to_json()
    assert "may_take_over" not in table.view()


@pytest.mark.parametrize(
    ("mode", "word", "stays_open"),
    [("single", CAT, True), ("strict", CAT, False), ("single", PHONY, False)],
)
def test_a_challenge_leaves_the_offer_open_if_word_and_turn_remain(mode, word, stays_open):
    table = letterpress(BOARD, fair_start=True, challenge=mode)
    table.take_turns(word)
    table.act(1, Challenge())
    assert is_open(table) == stays_open


def test_taking_over_accepts_the_word_and_is_a_move_on_the_clock():
    clock = {"bank_seconds": 60, "increment_seconds": 5}
    table = letterpress(BOARD, fair_start=True, challenge="strict", clock=clock)
    table.take_turns(PHONY, TakeOver())
    assert table.game.open_challenge is None
    assert table.game.flow.clocks_ms == (65_000, 65_000)


def test_it_is_for_two_letterpress_players():
    options = rules.parse_options(LETTERPRESS, {"fair_start": True})
    with pytest.raises(BadRequest, match="for two players"):
        rules.start(LETTERPRESS, options, [True] * 3, now_ms=0, rng=Random(0))
    with pytest.raises(BadRequest, match="has no option 'fair_start'"):
        rules.parse_options(LETTERIO, {"fair_start": True})
    with pytest.raises(BadRequest, match="true or false"):
        rules.parse_options(LETTERPRESS, {"fair_start": 1})


def test_a_stored_game_replays():
    options = rules.parse_options(LETTERPRESS, {"fair_start": True, "challenge": "single"})
    game = rules.start(LETTERPRESS, options, [True] * 2, now_ms=0, rng=Random(0))
    for seat, move in enumerate([CAT, TakeOver()]):
        game = rules.apply(game, seat, move, now_ms=0, words=(), rng=Random(0))
    assert rules.replay(rules.event_from_json(rules.event_to_json(e)) for e in game.events) == game
