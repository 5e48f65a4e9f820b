from dataclasses import replace

import pytest

from ai_svc.crossword import Position, strategy
from ai_svc.crossword.rule_sets import kernel_rules, stall
from ai_svc.kernel import _crossword as kernel
from letterhall.gcg.rule_sets import CLASSIC
from letterhall.rules import LETTERIO, LITERATI
from tests.ai_svc.crossword.tables import EMPTY_BOARD, lexicon

NO_WORDS = lexicon([])


def leave_value(learned, leave):
    rules = kernel_rules(LETTERIO, LETTERIO.scoring())
    table = EMPTY_BOARD, leave, [0, 0], [7], 50, "", stall(LETTERIO, 2)
    return kernel.Position(NO_WORDS, NO_WORDS, rules, learned, *table).worth_of_using("")


def assert_knows_the_basics(learned):
    blank, s, v, q, u = (leave_value(learned, tile) for tile in "?SVQU")
    assert blank > s > 0 > max(v, q)
    assert leave_value(learned, "QU") > q + u
    assert leave_value(learned, "III") < 3 * leave_value(learned, "I")


@pytest.mark.parametrize("name", strategy.NAMES)
def test_shipped_leaves_know_the_basics(name):
    assert_knows_the_basics(strategy.shipped(name))
    assert leave_value(strategy.shipped(name), "AEINST") > 15


@pytest.mark.parametrize("name", strategy.NAMES)
def test_a_lead_counts_for_more_as_the_bag_empties(name):
    chance = strategy.shipped(name).win_chance
    assert chance(-50, 10) < chance(-50, 70) < 0.5 < chance(0, 70) < chance(50, 70) < chance(50, 10)


def test_each_game_has_leaves_of_its_own():
    used = [strategy.strategy_for(rules) for rules in (LETTERIO, LITERATI, CLASSIC)]
    assert len({leave_value(learned, "?HS") for learned in used}) == 3


@pytest.mark.parametrize("rules", [LETTERIO, LITERATI, CLASSIC], ids=lambda rules: rules.name)
def test_another_rule_set_borrows_from_the_one_with_its_bag(rules):
    assert strategy.strategy_for(replace(rules, name="mine")) is strategy.shipped(rules.name)


def test_self_play_learns_the_basics_from_nothing(everyday_lexicon):
    packed = strategy.next_generation(everyday_lexicon, LETTERIO, strategy.untrained(), range(100))
    assert_knows_the_basics(strategy.unpack(packed))


def test_leaves_count_for_nothing_once_the_bag_is_empty():
    view = Position(LITERATI, EMPTY_BOARD, "?S", bag=0).to_kernel(NO_WORDS, NO_WORDS)
    assert view.worth_of_using("?S") > 0 > view.worth_of_using("S") > view.worth_of_using("?")
