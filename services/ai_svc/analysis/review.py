"""Weighs one turn of a finished game against the best that its player could have found.

The computer sees only what the player saw, so hindsight never makes a move look bad.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ai_svc.analysis.hints import rated
from ai_svc.computer import Computer
from ai_svc.engine import POINT_IN_CHANCE, Appraisal, BadPosition, Engine, SeenPosition
from ai_svc.engine.budget import Budget
from letterhall.rules import Action, Move, Pass
from letterhall.v1.review_pb2 import RatedMove, TurnAnalysis

ALTERNATIVES = 5

# A turn's severity is 1 where it has cost this much, or its engine's `blunder_cost`.
BLUNDER_CHANCE = 0.3
BLUNDER, INACCURACY, GOOD = 1, 0.25, 0.02
VERDICTS = (
    (BLUNDER, "blunder"),
    (0.5, "mistake"),
    (INACCURACY, "inaccuracy"),
    (GOOD, "good"),
    (0, "best"),
)
ACCURACY_OF_A_BLUNDER = 0.3
# Handing over the game without a move is as bad as a turn can be.
FATAL_PASS = 4
# With a smaller chance than this, a game was as good as lost already.
FIGHTING_CHANCE = 0.02


def seconds_for(computer: Computer, position: SeenPosition) -> float:
    return computer.engine(position.rules).review_seconds


def analyse_turn(
    computer: Computer, position: SeenPosition, played: Action, budget: Budget, *, withdrawn: bool
) -> TurnAnalysis:
    """A word that stood counts as a word, listed or not. One that was `withdrawn` is a pass."""
    engine, move = computer.engine(position.rules), move_to_judge(played)
    best, chosen = engine.rate(position, Pass() if withdrawn else move, ALTERNATIVES, budget)
    if withdrawn:
        chosen = as_withdrawn(engine, position, move, chosen)
    return judged(engine, best, chosen, partial(rated, position))


def move_to_judge(played: Action) -> Move:
    if not isinstance(played, Move):
        raise BadPosition("Only a word, a swap or a pass can be analysed.")
    return played


def as_withdrawn(
    engine: Engine[Any], position: SeenPosition, move: Move, passing: Appraisal
) -> Appraisal:
    """The figures of a pass, under the name of the move that was challenged off."""
    _, tried = engine.rate(position, move, 1, Budget(0))
    return replace(passing, action=tried.action, words=tried.words)


def judged(
    engine: Engine[Any],
    best: Sequence[Appraisal],
    chosen: Appraisal,
    shown: Callable[[Appraisal], RatedMove],
) -> TurnAnalysis:
    top = best[0] if best else chosen
    cost = _cost(top, chosen)
    severity = _severity(engine, top, chosen, cost)
    return TurnAnalysis(
        played=shown(chosen),
        best=map(shown, best),
        cost=cost,
        accuracy=100 * ACCURACY_OF_A_BLUNDER**severity,
        verdict=next(verdict for least, verdict in VERDICTS if severity >= least),
        threw_away=_thrown_away(top, chosen),
    )


def _cost(top: Appraisal, chosen: Appraisal) -> float:
    if top.final_margin is not None and chosen.final_margin is not None:
        return max(0, top.final_margin - chosen.final_margin) if top.value > chosen.value else 0
    # Points that were given up for a better chance of winning were not lost.
    repaid = max(0.0, chosen.win_chance - top.win_chance) / POINT_IN_CHANCE
    return max(0.0, min(top.value - chosen.value, top.points - chosen.points) - repaid)


def _severity(engine: Engine[Any], top: Appraisal, chosen: Appraisal, cost: float) -> float:
    by_cost = cost / engine.blunder_cost
    by_chance = max(0.0, top.win_chance - chosen.win_chance) / BLUNDER_CHANCE
    # Two points are little, unless they were the margin of victory.
    severity = max(by_cost, by_chance)
    if top.value <= chosen.value or (top.final_margin is None and chosen.final_margin is None):
        return severity
    if chosen.final_margin is None:
        return max(GOOD, by_chance, by_cost if engine.margins_count else 0)
    if chosen.final_margin > 0:
        return severity if engine.margins_count else min(severity, INACCURACY / 2)
    was_open = top.final_margin is None or top.final_margin >= 0
    if chosen.final_margin < 0 and was_open and chosen.action == Pass():
        return max(FATAL_PASS, by_cost + by_chance)
    if chosen.final_margin < 0 and top.win_chance >= FIGHTING_CHANCE:
        return max(BLUNDER, by_cost + by_chance)
    return max(GOOD, by_cost + by_chance)


def _thrown_away(top: Appraisal, chosen: Appraisal) -> str | None:
    if top.final_margin is None or chosen.final_margin is None:
        return None
    if top.final_margin > 0 >= chosen.final_margin:
        return "win"
    return "draw" if top.final_margin == 0 > chosen.final_margin else None
