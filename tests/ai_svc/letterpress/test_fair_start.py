from dataclasses import replace
from random import Random

import pytest

from ai_svc.analysis.review import analyse_turn
from ai_svc.computer import line_of
from ai_svc.engine import BadPosition
from ai_svc.engine.budget import Budget
from ai_svc.letterpress import LetterpressEngine, Position
from ai_svc.letterpress.fair_start import after_opening
from ai_svc.letterpress.lines import position_of
from ai_svc.words.word_list import EngineWords
from letterhall import rules, wire
from letterhall.levels import Level
from letterhall.positions import position_line, position_message
from letterhall.rules import LETTERPRESS, Pass, TakeOver, Word
from tests.rules.table import cells

LINE = {
    "board": ["DOWUT", "BGCNW", "MMRKE", "CXASL", "PATGF"],
    "owners": ["....."] * 5,
    "seat": 0,
    "fair_start": True,
}
OPENING = position_of(LINE)
LEVELS = [*map(Level.at, range(1, 11)), Level.GREEDY]
DO, BACKGROUNDS = cells("A1 B1"), cells("A2 C4 C2 D3 B2 C3 B1 D1 D2 A1 D4")


@pytest.fixture
def engine(everyday_computer):
    return everyday_computer.engine(LETTERPRESS)


def offered(word):
    return replace(after_opening(OPENING, word), fair_start=True)


def choice(engine, position, level, seed=0):
    return engine.choose(position, level, Budget(0), Random(seed))


@pytest.mark.parametrize("level", LEVELS)
def test_a_great_first_word_is_taken_over_and_a_poor_one_is_not(engine, level):
    assert isinstance(choice(engine, offered(DO), level), Word)
    assert choice(engine, offered(BACKGROUNDS), level) == TakeOver()


@pytest.mark.parametrize("level", [Level.RELAXED, Level.NORMAL])
def test_an_amateur_opens_with_a_shorter_word(engine, level):
    def letters(position):
        return sum(len(choice(engine, position, level, seed).cells) for seed in range(4))

    assert letters(OPENING) < letters(replace(OPENING, fair_start=False))


@pytest.mark.parametrize("level", [Level.EXPERT, Level.MASTER])
def test_a_strong_opener_leaves_an_even_game(engine, level):
    def replys_chance(position):
        after = after_opening(position, choice(engine, position, level))
        return engine.hints(after, 1, Budget(0))[0].win_chance

    assert replys_chance(replace(OPENING, fair_start=False)) < 0.45 < replys_chance(OPENING) < 0.55


def test_a_first_word_that_wins_outright_is_played_and_no_word_is_a_pass():
    tiny = position_of(LINE | {"board": ["CAT"], "owners": ["..."]})
    for words, move in ((["CAT", "AT"], cells("A1 B1 C1")), (["DOG"], Pass())):
        engine = LetterpressEngine(EngineWords.of(words))
        assert choice(engine, tiny, Level.EXPERT) == move
        assert engine.hints(tiny, 1, Budget(0))[0].action == move


@pytest.mark.parametrize("rounds", [None, 3])
@pytest.mark.parametrize("takes_over", [False, True])
def test_a_view_and_a_message_give_the_true_position(everyday_words, engine, rounds, takes_over):
    options, rng = (
        rules.parse_options(LETTERPRESS, {"fair_start": True, "rounds": rounds}),
        Random(1),
    )
    game = rules.start(LETTERPRESS, options, [False] * 2, now_ms=0, rng=rng)
    while (seat := game.to_move) is not None:
        at, view = Position.of(game), rules.view(game, seat, 0)
        assert at.fair_start == (game.turn < 2)
        assert position_of(line_of(wire.to_json(wire.view_message(view)))) == at
        assert position_of(position_line(position_message(view))) == at
        move = choice(engine, replace(at, fair_start=False), Level.RELAXED)
        move = TakeOver() if takes_over and game.turn == 1 else move
        game = rules.apply(game, seat, move, now_ms=0, words=everyday_words, rng=rng)
        if game.turn == 1:
            assert replace(after_opening(at, move), fair_start=True) == Position.of(game)


def test_a_review_knows_that_the_first_word_can_change_hands(everyday_computer, engine):
    def verdict(position, move):
        return analyse_turn(everyday_computer, position, move, Budget(0), withdrawn=False).verdict

    assert verdict(OPENING, engine.hints(OPENING, 5, Budget(0))[0].action) == "best"
    assert {verdict(OPENING, BACKGROUNDS), verdict(OPENING, DO)}.isdisjoint({"best", "good"})
    assert engine.hints(offered(BACKGROUNDS), 5, Budget(0))[0].action == TakeOver()
    assert verdict(offered(BACKGROUNDS), TakeOver()) == "best"
    assert verdict(offered(DO), TakeOver()) == "blunder"


def test_bad_lines_and_moves_are_refused(engine):
    with pytest.raises(BadPosition, match="for two players"):
        position_of(LINE | {"players": 3})
    with pytest.raises(BadPosition, match="true or false"):
        position_of(LINE | {"fair_start": "yes"})
    with pytest.raises(BadPosition, match="no first word"):
        engine.rate(OPENING, TakeOver(), 1, Budget(0))
