from collections import Counter
from dataclasses import replace
from math import inf
from random import Random

import pytest

from ai_svc.computer import Computer, line_of
from ai_svc.crossword import CrosswordEngine, Position
from ai_svc.crossword.amateur import AMATEURS
from ai_svc.engine.budget import Budget
from ai_svc.words.word_list import EngineWords
from letterhall import rules
from letterhall.levels import Level
from letterhall.rules import LETTERIO, LITERATI, Pass, Play, Swap
from tests.ai_svc.crossword.tables import EMPTY_BOARD, board, turns

TABLES = [(LETTERIO, 2), (LETTERIO, 3), (LETTERIO, 4), (LITERATI, 2), (LITERATI, 5)]


def choose(engine, position, level, seconds=0.02):
    return engine.choose(position, level, Budget(seconds), Random(0))


def tiles_in(game):
    table = game.position
    laid = ("?" if mark.islower() else mark for mark in "".join(table.board) if mark != ".")
    return Counter(laid) + Counter(table.bag) + Counter("".join(table.racks))


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(("rule_set", "seats"), TABLES, ids=lambda v: getattr(v, "name", v))
def test_a_whole_game_is_legal_and_keeps_every_tile(everyday_computer, rule_set, seats, level):
    steps = list(turns(everyday_computer, rule_set, [level] * seats, seed=seats, seconds=0.005))
    assert all(tiles_in(game) == tiles_in(steps[0]) for game in steps)
    assert steps[-1].position.ground_covered > 80


def test_the_service_and_the_arena_see_the_same_position(recorded_turns, everyday_computer):
    for game in recorded_turns:
        read = everyday_computer.read(line_of(rules.view(game, game.to_move, 0)))
        direct = Position.of(game)
        assert read == replace(
            direct, scores=tuple(direct.scores), rack_sizes=tuple(direct.rack_sizes)
        )


def test_unseen_tiles_are_counted_only_from_a_fixed_bag(recorded_turns):
    for game in recorded_turns:
        table = game.position
        hidden = "" if table.rules is LITERATI else table.bag + table.racks[1 - game.to_move]
        assert sorted(Position.of(game).unseen) == sorted(hidden)


@pytest.mark.parametrize("level", Level)
def test_no_level_forms_an_offensive_word_even_across(level):
    words = EngineWords.of(["CAT", "CATS", "SO", "TO"], offensive=["CATS"])
    position = Position(LETTERIO, board(row8=".......CAT"), "SO", bag=0, rack_sizes=[7])
    action = choose(CrosswordEngine(words), position, level)
    assert position.scoring.judge(position.board, action.tiles).words == ("TO",)


@pytest.mark.parametrize("level", Level)
def test_with_no_word_it_swaps_if_it_may_and_else_passes(everyday_computer, level):
    stuck = Position(LETTERIO, EMPTY_BOARD, "QVVWWJX", bag=50)
    assert isinstance(choose(everyday_computer.engine(LETTERIO), stuck, level), Swap)
    assert choose(everyday_computer.engine(LETTERIO), replace(stuck, bag=6), level) == Pass()
    few_left = replace(stuck, rules=LITERATI, bag=2)
    assert len(choose(everyday_computer.engine(LETTERIO), few_left, level).letters) <= 2


@pytest.mark.parametrize("level", [Level.NORMAL, Level.EXPERT, Level.MASTER])
def test_it_swaps_a_hopeless_rack_though_a_word_fits(everyday_computer, level):
    position = Position(LETTERIO, board(row8=".......AN"), "IIIIUUU", bag=50)
    assert isinstance(choose(everyday_computer.engine(LETTERIO), position, Level.GREEDY), Play)
    assert isinstance(choose(everyday_computer.engine(LETTERIO), position, level), Swap)


@pytest.mark.parametrize("level", [Level.NORMAL, Level.EXPERT, Level.MASTER])
def test_it_lays_a_word_rather_than_lose_a_stalled_game(everyday_computer, level):
    position = Position(LETTERIO, board(row8=".......AN"), "IIIIUUU", (0, 30), 50, wordless=11)
    assert isinstance(choose(everyday_computer.engine(LETTERIO), position, level), Play)


@pytest.mark.parametrize("level", [Level.EXPERT, Level.MASTER])
def test_it_passes_to_end_a_game_only_if_that_wins(everyday_computer, level):
    position = Position(LETTERIO, board(row8=".......AN"), "RETAILS", (90, 20), 50, passes=2)
    assert choose(everyday_computer.engine(LETTERIO), position, level) == Pass()
    behind = replace(position, scores=(20, 90))
    assert isinstance(choose(everyday_computer.engine(LETTERIO), behind, level), Play)


def test_expert_keeps_a_blank_that_greedy_spends():
    engine = CrosswordEngine(EngineWords.of(["ZOO", "ZOOM", "ZOOMY"]))
    position = Position(LETTERIO, EMPTY_BOARD, "ZOOY?ET")
    assert any(tile.blank for tile in choose(engine, position, Level.GREEDY).tiles)
    assert not any(tile.blank for tile in choose(engine, position, Level.EXPERT).tiles)


@pytest.mark.parametrize("rule_set", [LETTERIO, LITERATI], ids=lambda rule_set: rule_set.name)
def test_expert_outscores_greedy(standard_computer, rule_set):
    spread = 0
    for seed in range(200):
        for order in (1, -1):
            levels = [Level.EXPERT, Level.GREEDY][::order]
            scores, _ = standard_computer.engine(LETTERIO).play_out(rule_set, None, levels, seed)
            spread += (scores[0] - scores[1]) * order
    assert spread / 400 > 15


@pytest.mark.parametrize("level", AMATEURS)
def test_amateurs_form_only_words_they_know(standard_computer, level):
    *_, game = turns(standard_computer, LETTERIO, [level] * 2, seed=3)
    formed = [word for turn in game.history for word in turn.outcome.words]
    amateur = AMATEURS[level]
    unstudied = [word for word in formed if len(word) > amateur.studied_length]
    assert max(standard_computer.words.ranks[word] for word in unstudied) <= amateur.vocabulary
    assert set(formed) <= set(amateur.rather_than_pass().known_words(standard_computer.words))


def test_each_level_outscores_the_one_below(standard_computer):
    def points_a_turn(level):
        games = [list(turns(standard_computer, LETTERIO, [level] * 2, n))[-1] for n in range(3)]
        scores = [turn.outcome.score for game in games for turn in game.history]
        return sum(scores) / len(scores)

    relaxed, normal, expert = map(points_a_turn, (Level.RELAXED, Level.NORMAL, Level.EXPERT))
    assert relaxed + 3 < normal < expert - 3


@pytest.mark.parametrize("level", AMATEURS)
def test_amateurs_play_with_a_list_that_has_no_ranks(everyday_words, level):
    computer = Computer(EngineWords.of(word[::-1] for word in everyday_words.split()))
    *_, game = turns(computer, LETTERIO, [level] * 2, seed=1)
    assert game.position.ground_covered > 80


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("budget", [(0,), (inf, 0)], ids=["no CPU time", "deadline passed"])
def test_a_spent_budget_still_gives_a_play(everyday_computer, level, budget):
    position = Position(LETTERIO, board(row8=".......AN"), "RETHWOS")
    action = everyday_computer.choose(position, level, Budget(*budget), Random(0))
    assert isinstance(action, Play)
