"""What the computer makes of any position, for the analysis board and for refined reviews."""

from ai_svc.analysis.hints import rated_in_full
from ai_svc.analysis.review import as_withdrawn, judged, move_to_judge
from ai_svc.computer import Computer
from ai_svc.engine import SeenPosition
from ai_svc.engine.budget import Budget
from letterhall.rules import Action, Pass
from letterhall.v1.analysis_pb2 import Analysis

DEFAULT_MOVES = 5
MAX_MOVES = 20


def seconds_to_refine(computer: Computer, position: SeenPosition) -> float:
    return computer.engine(position.rules).seconds_to_refine(position)


def analyse(
    computer: Computer,
    position: SeenPosition,
    budget: Budget,
    *,
    count: int = DEFAULT_MOVES,
    played: Action | None = None,
    withdrawn: bool = False,
    kept: str | None = None,
) -> Analysis:
    """`played`, `withdrawn` and `kept` are as in an `AnalyseRequest`."""
    engine = computer.engine(position.rules)
    move = None if played is None else move_to_judge(played)
    luck = engine.luck(position, kept) if move and kept is not None else None
    study = engine.study(position, count, budget, Pass() if move and withdrawn else move)
    analysis = Analysis(
        moves=map(rated_in_full, study.moves),
        line=map(rated_in_full, study.line),
        exact=study.exact,
        settled=study.settled,
        deals=study.deals,
    )
    if move and (chosen := study.played):
        if withdrawn:
            chosen = as_withdrawn(engine, position, move, chosen)
        analysis.turn.CopyFrom(judged(engine, study.moves, chosen, rated_in_full))
        analysis.turn.refined = budget.cpu_seconds > 0
        if luck is not None:
            analysis.turn.luck = luck
        unlisted = (word for word in chosen.words if word.upper() not in computer.words)
        analysis.unlisted_words.extend(dict.fromkeys(unlisted))
    return analysis
