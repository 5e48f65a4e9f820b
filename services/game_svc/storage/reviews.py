"""The analyses made so far of finished games."""

from sqlalchemy import Connection, delete, false, select, update

from game_svc.storage.engines import upsert
from game_svc.storage.schema import analyses, review_queue
from letterhall.v1.review_pb2 import TurnAnalysis

# The kinds of job that make them, and that refine them.
REVIEW = "review"
REFINEMENT = "refinement"


def load_review(
    connection: Connection, game_id: str, family: str | None = None
) -> dict[int, TurnAnalysis]:
    """Given the stamp of a family setting, only those that were made under it."""
    query = select(analyses).filter_by(game_id=game_id)
    rows = connection.execute(query.filter_by(family=family) if family else query)
    return {row.turn: TurnAnalysis.FromString(row.analysis) for row in rows}


def list_settled(connection: Connection, game_id: str) -> set[int]:
    query = select(analyses.c.turn).filter_by(game_id=game_id, settled=True)
    return set(connection.scalars(query))


def add_analysis(
    connection: Connection,
    game_id: str,
    turn: int,
    analysis: TurnAnalysis,
    family: str | None = None,
) -> None:
    """It replaces only one that the family setting has made unfit to show."""
    made = {"analysis": analysis.SerializeToString(), "family": family, "settled": None}
    row = upsert(connection, analyses).values(game_id=game_id, turn=turn, **made)
    is_unfit = analyses.c.family.is_distinct_from(family) if family else false()
    connection.execute(
        row.on_conflict_do_update(index_elements=["game_id", "turn"], set_=made, where=is_unfit)
    )


def settle_analysis(
    connection: Connection,
    game_id: str,
    turn: int,
    refined: TurnAnalysis | None,
    family: str | None,
) -> bool:
    """With nothing refined, the quick figures stay. False if the turn was settled already."""
    made = {"analysis": refined.SerializeToString(), "family": family} if refined else {}
    row = update(analyses).filter_by(game_id=game_id, turn=turn, settled=None)
    return bool(connection.execute(row.values(settled=True, **made)).rowcount)


def finish_review(connection: Connection, game_id: str) -> None:
    """Strike it from format 1's queue, where a replica of that format may have put it."""
    connection.execute(delete(review_queue).filter_by(game_id=game_id))
