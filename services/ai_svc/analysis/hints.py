"""Good moves for a person to consider."""

from ai_svc.computer import Computer
from ai_svc.engine import Appraisal, SeenPosition
from ai_svc.engine.budget import Budget
from letterhall import wire
from letterhall.v1.review_pb2 import RatedMove


def hints(
    computer: Computer, position: SeenPosition, count: int, budget: Budget
) -> list[RatedMove]:
    """Best first, each with a different main word."""
    moves = computer.engine(position.rules).hints(position, count, budget)
    return [rated(position, move) for move in moves]


def rated(position: SeenPosition, move: Appraisal) -> RatedMove:
    """A quick figure, whose winning chance is shown only where it is sound."""
    message = rated_in_full(move)
    if not position.has_known_odds:
        message.ClearField("win_chance")
    return message


def rated_in_full(move: Appraisal) -> RatedMove:
    return RatedMove(
        action=wire.action_message(move.action),
        words=move.words,
        score=move.score,
        leave=move.leave,
        value=move.value,
        win_chance=move.win_chance,
        equity=move.value if move.equity is None else move.equity,
        final_margin=move.final_margin,
    )
