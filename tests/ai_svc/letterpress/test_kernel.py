"""The kernel checks its arguments itself, whatever Python lets through."""

import math
from contextlib import suppress
from random import Random

import pytest

from ai_svc.kernel._letterpress import Breadth, Deal, Dictionary, Turn
from ai_svc.letterpress import weights

WORDS = Dictionary(b"ACT\nAT\nCAT\nTACT\n", ["ACT"])
SETUP = {
    "owners": ["0.", "1."],
    "order": [0, 1],
    "taken": [0, 0],
    "played": [],
    "prefix_rule": False,
    "passes": 0,
    "idle_turns": 0,
    "idle_limit": 40,
    "turns_left": None,
}
BREADTH = Breadth(100, 10, 3)
SEARCH = {"depth": 3, "own": BREADTH, "replies": BREADTH, "exact": 1}
FOR_EVER = {"cpu_seconds": math.inf, "wall_seconds": math.inf}


def turn(rows=("CA", "TT"), words=WORDS, values=None, **changes):
    return Turn(Deal(words, rows), values or weights.tuned("duel"), **SETUP | changes)


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Dictionary(b"CAFE\n", [], "ABa"), "both cases"),
        (lambda: turn(rows=[]), "1 to 64"),
        (lambda: turn(rows=["A" * 9] * 9), "1 to 64"),
        (lambda: turn(rows=["A" * 10]), "9 by 9"),
        (lambda: turn(rows=["A\0"]), "A to Z"),
        (lambda: turn(values=[1.0]), "weights"),
        (lambda: turn(values=[math.nan] * 2 * len(weights.NAMES)), "weights"),
        (lambda: turn(owners=["0."]), "cover"),
        (lambda: turn(owners=["06", ".."]), "owner"),
        (lambda: turn(order=[0], taken=[0]), "2 to 6"),
        (lambda: turn(taken=[0]), "score"),
        (lambda: turn(played=["é"]), "played"),
        (lambda: turn(played=["A" * 65]), "played"),
        (lambda: turn(idle_limit=0), "range"),
        (lambda: turn(turns_left=-1), "range"),
        (lambda: turn().candidates(0, 1), "breadth"),
        (lambda: turn().play_at([(2, 0)]), "no tile"),
        (lambda: turn().play_at([(0, 0), (0, 0)]), "once"),
        (lambda: turn().search([], **SEARCH | {"depth": 10**6}, **FOR_EVER), "depth"),
        (lambda: turn(rows=["CA"]).search([turn().greedy()], **SEARCH, **FOR_EVER), "no tile"),
    ],
)
def test_malformed_arguments_are_refused(build, cause):
    with pytest.raises(ValueError, match=cause):
        build()


def test_odd_but_accepted_positions_are_survived(everyday_words):
    words, searched = Dictionary(everyday_words.text, []), 0
    for seed in range(200):
        rng = Random(seed)
        sizes = [rng.randint(0, 9) for _ in range(rng.randint(1, 9))]
        alphabet = rng.choice(["A", "AB#", "EEATRSQ#"])
        seats = rng.randint(2, 6)
        with suppress(ValueError):
            odd = turn(
                ["".join(rng.choices(alphabet, k=size)) for size in sizes],
                words,
                owners=["".join(rng.choices(rng.choice(["..01", "012345"]), k=n)) for n in sizes],
                order=rng.choices(range(-1, 7), k=seats),
                taken=rng.choices([0, 10**6], k=seats),
                played=["", "Z" * 64, "TREATS"],
                passes=rng.choice([0, 0, 1, 99]),
                idle_turns=rng.choice([0, 39, 99]),
                turns_left=rng.choice([None, None, 0, 1, 5]),
            )
            odd.greedy(), odd.win(), odd.best_lead(), odd.features()
            plays = odd.search(odd.candidates(20, 3), **SEARCH, **FOR_EVER)
            assert all(math.isfinite(play.value) for play in plays)
            searched += 1
    assert searched > 150


@pytest.mark.parametrize(
    ("kind", "first", "then"),
    [
        ("duel", {}, {}),
        ("rounds", {"turns_left": 9, "taken": [3, 8]}, {"turns_left": 8, "taken": [8, 4]}),
    ],
)
def test_the_features_that_tuning_sees_are_what_the_search_weighs(kind, first, then):
    rows, tuned = ["QQZX", "JQZX", "CAVV"], weights.tuned(kind)
    before = turn(rows, values=tuned, owners=["00.1", "00.1", "0.11"], **first)
    after = turn(rows, values=tuned, owners=["00.1", "00.1", "0011"], order=[1, 0], **then)
    rival, mover = (sum(map(math.prod, zip(f, tuned, strict=True))) for f in after.features())
    assert before.play_at([(2, 0), (2, 1)]).value == pytest.approx(mover - rival, abs=1e-4)


def test_pruning_does_not_change_the_best_value(everyday_words):
    at = turn(
        ["DOWUT", "BGCNW", "MMRKE"], Dictionary(everyday_words.text, []), owners=["....."] * 3
    )
    plays = at.candidates(100, 12)
    pruned = at.search(plays, **SEARCH, **FOR_EVER)
    whole = at.search(plays, **SEARCH | {"exact": len(plays)}, **FOR_EVER)
    assert pruned[0].value == whole[0].value
    assert at.search(plays, **SEARCH, cpu_seconds=0, wall_seconds=math.inf) == []
