"""The making of puzzles, against a check that shares no search with it."""

from dataclasses import replace

import pytest

from ai_svc.analysis.puzzles import make_puzzle
from ai_svc.computer import Computer
from ai_svc.engine.budget import Budget
from ai_svc.words.word_list import EngineWords
from letterhall.puzzles import weigh
from letterhall.rules import LETTERIO, LETTERPRESS, RULE_SETS
from tests.ai_svc.puzzle_checks import Checker


def made(computer, rules, seed="a day", avoided=frozenset(), seconds=600):
    return make_puzzle(computer, rules, seed, avoided, Budget(seconds))


@pytest.fixture(scope="module")
def checker(everyday_words):
    return Checker(everyday_words)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_seed_gives_one_puzzle_with_a_clearly_best_everyday_answer(
    everyday_computer, checker, rules
):
    puzzle, again, other = (made(everyday_computer, RULE_SETS[rules], seed) for seed in "aab")
    assert (puzzle.game.events, puzzle.answer) == (again.game.events, again.answer)
    assert puzzle.game.position != other.game.position
    assert all(checker.check(each)[1] > 0 for each in (puzzle, other))


def test_a_halls_own_words_are_neither_on_the_board_nor_the_answer(everyday_computer):
    plain = made(everyday_computer, LETTERIO)
    for word in (min(plain.game.settled_words), weigh(plain.game, plain.answer)[0].words[0]):
        other = made(everyday_computer, LETTERIO, avoided={word})
        assert word not in {*other.game.settled_words, *weigh(other.game, other.answer)[0].words}


@pytest.mark.parametrize("rules", [LETTERIO, LETTERPRESS], ids=lambda rules: rules.name)
def test_an_offensive_word_still_counts_as_the_best_play(everyday_computer, rules):
    """A person may play it, so a puzzle whose answer it beats would have a wrong answer."""
    puzzle = made(everyday_computer, rules)
    word = weigh(puzzle.game, puzzle.answer)[0].words[0]
    words = replace(everyday_computer.words, offensive=frozenset([word]))
    engine = everyday_computer.engine(rules).avoiding(words)
    assert engine.greediest(engine.position_in(puzzle.game), 1, len(word)) == [puzzle.answer]


def test_a_list_without_everyday_words_has_no_puzzle():
    assert made(Computer(EngineWords.of(["CAT", "DOG"])), LETTERIO) is None


def test_lack_of_time_never_picks_another_puzzle(everyday_computer):
    with pytest.raises(TimeoutError):
        made(everyday_computer, LETTERIO, seconds=0)
