"""Weighs one turn of a finished game against the best that its player could have found.

The computer sees only what the player saw, so hindsight never makes a move look bad.
"""

from ai_svc.analysis.hints import rated
from ai_svc.computer import Computer
from ai_svc.engine import BadPosition, SeenPosition
from ai_svc.engine.budget import Budget
from letterhall.rules import Action, Move, Pass
from letterhall.v1.review_pb2 import RatedMove, TurnAnalysis

ALTERNATIVES = 5

# A turn's severity is 1 where it has cost this much, or its engine's `blunder_cost`.
BLUNDER_CHANCE = 0.3
VERDICTS = ((1, "blunder"), (0.5, "mistake"), (0.25, "inaccuracy"), (0.02, "good"), (0, "best"))
ACCURACY_OF_A_BLUNDER = 0.3


def seconds_for(computer: Computer, position: SeenPosition) -> float:
    return computer.engine(position.rules).review_seconds


def analyse_turn(
    computer: Computer, position: SeenPosition, played: Action, budget: Budget, *, withdrawn: bool
) -> TurnAnalysis:
    """A word that stood counts as a word, listed or not. One that was `withdrawn` is a pass."""
    if not isinstance(played, Move):
        raise BadPosition("Only a word, a swap or a pass can be analysed.")
    best, chosen = _rate(computer, position, Pass() if withdrawn else played, budget)
    if withdrawn:
        _, tried = _rate(computer, position, played, Budget(0))
        chosen.action.CopyFrom(tried.action)
        chosen.words.extend(tried.words)
    top = best[0] if best else chosen
    cost = max(0.0, top.value - chosen.value)
    blunder = computer.engine(position.rules).blunder_cost
    # Two points are little, unless they were the margin of victory.
    severity = max(cost / blunder, (top.win_chance - chosen.win_chance) / BLUNDER_CHANCE)
    return TurnAnalysis(
        played=chosen,
        best=best,
        cost=cost,
        accuracy=100 * ACCURACY_OF_A_BLUNDER**severity,
        verdict=next(verdict for least, verdict in VERDICTS if severity >= least),
    )


def _rate(
    computer: Computer, position: SeenPosition, played: Move, budget: Budget
) -> tuple[list[RatedMove], RatedMove]:
    best, chosen = computer.engine(position.rules).rate(position, played, ALTERNATIVES, budget)
    return [rated(position, each) for each in best], rated(position, chosen)
