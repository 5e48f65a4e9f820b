"""Positions whose answers come from an outside referee."""

from random import Random

import pytest

from ai_svc.engine.budget import Budget
from ai_svc.letterpress import LetterpressEngine
from ai_svc.letterpress.lines import position_of
from ai_svc.words.word_list import EngineWords
from letterhall.levels import Level
from tests.ai_svc.letterpress import oracle
from tests.support.cases import case_lines, case_path

BOTH = (0, 1)


@pytest.fixture(scope="module")
def words():
    return case_path("words.txt").read_text().upper().split()


@pytest.fixture(scope="module")
def engine(words):
    return LetterpressEngine(EngineWords.of(words))


def tiles_after(engine, case, level):
    position = position_of(case)
    move = engine.choose(position, level, Budget(0.02), Random(0))
    return oracle.after(oracle.referee_of(position), case["seat"], move, BOTH)


def test_counts_agree(engine):
    for case in case_lines("letterpress.jsonl"):
        expected = {"words": case["words"], "best_lead": case["best_lead"]}
        assert engine.count(position_of(case)) == expected, case


def test_greedy_reaches_the_largest_lead(engine):
    for case in case_lines("letterpress.jsonl"):
        tiles = tiles_after(engine, case, Level.GREEDY)
        assert oracle.lead(tiles, case["seat"], BOTH) == case["best_lead"], case


@pytest.mark.parametrize("level", [Level.EXPERT, Level.MASTER])
def test_every_win_is_taken(engine, level):
    cases = [case for case in case_lines("letterpress.jsonl") if case["wins_now"]]
    assert cases
    for case in cases:
        assert oracle.is_won(tiles_after(engine, case, level), case["seat"], BOTH), case


@pytest.mark.parametrize("level", [Level.EXPERT, Level.MASTER])
def test_every_trap_is_avoided(engine, words, level):
    cases = [case for case in case_lines("letterpress.jsonl") if case["trap"]]
    assert cases
    for case in cases:
        tiles, rival = tiles_after(engine, case, level), 1 - case["seat"]
        assert not oracle.is_lost(tiles, rival, BOTH, words), case
