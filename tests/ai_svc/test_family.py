"""Coarse words, which the easy levels never play, and no level in a family hall."""

from random import Random

import pytest

from ai_svc.computer import Computer
from ai_svc.crossword.amateur import AMATEURS
from ai_svc.engine.budget import Budget
from ai_svc.rpc.families import MAX_WORDS, Families
from ai_svc.words.word_list import EngineWords
from letterhall.levels import Level
from letterhall.runtime.errors import ServiceError

WORDS = EngineWords.of(["DAMN", "DAM", "AM"], coarse=["DAMN"])
LINES = [
    {"rules": "letterio", "board": ["." * 15] * 15, "rack": "DAMN", "bag": 0},
    {"rules": "letterpress", "board": ["DAMN"], "owners": ["...."], "played": [], "seat": 0},
]


def longest_played(computer, line, level):
    position = computer.read(line)
    moves = [computer.choose(position, level, Budget(0), Random(seed)) for seed in range(20)]
    return max(len(getattr(move, "tiles", None) or getattr(move, "cells", ())) for move in moves)


@pytest.mark.parametrize("line", LINES, ids=lambda line: line["rules"])
@pytest.mark.parametrize("level", Level)
def test_who_may_play_a_coarse_word(line, level):
    plain = Computer(WORDS)
    assert longest_played(plain.for_family([]), line, level) == len("DAM")
    assert longest_played(plain.for_family(["dam", "unlisted"]), line, level) < len("DAM")
    assert longest_played(plain, line, level) == len("DAM" if level in AMATEURS else "DAMN")


def test_a_halls_own_words_leave_no_files_behind(tmp_path):
    plain = Computer(EngineWords.of(["DAMN", "DAM"], cache_dir=tmp_path))
    plain.warm()
    stored = set(tmp_path.iterdir())
    plain.for_family(["DAM"]).warm()
    assert set(tmp_path.iterdir()) == stored != set()


def test_too_many_words_are_refused():
    with pytest.raises(ServiceError, match="at most 1,000"):
        Families().computer(Computer(WORDS), ["DAM"] * (MAX_WORDS + 1))
