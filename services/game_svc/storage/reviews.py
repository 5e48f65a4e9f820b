"""The analyses made so far of finished games."""

from sqlalchemy import Connection, delete, false, select

from game_svc.storage.engines import upsert
from game_svc.storage.schema import analyses, review_queue
from letterhall.v1.review_pb2 import TurnAnalysis

# The kind of job that makes them.
REVIEW = "review"


def load_review(
    connection: Connection, game_id: str, family: str | None = None
) -> dict[int, TurnAnalysis]:
    """Given the stamp of a family setting, only those that were made under it."""
    query = select(analyses).filter_by(game_id=game_id)
    rows = connection.execute(query.filter_by(family=family) if family else query)
    return {row.turn: TurnAnalysis.FromString(row.analysis) for row in rows}


def add_analysis(
    connection: Connection,
    game_id: str,
    turn: int,
    analysis: TurnAnalysis,
    family: str | None = None,
) -> None:
    """It replaces only one that the family setting has made unfit to show."""
    made = {"analysis": analysis.SerializeToString(), "family": family}
    row = upsert(connection, analyses).values(game_id=game_id, turn=turn, **made)
    is_unfit = analyses.c.family.is_distinct_from(family) if family else false()
    connection.execute(
        row.on_conflict_do_update(index_elements=["game_id", "turn"], set_=made, where=is_unfit)
    )


def finish_review(connection: Connection, game_id: str) -> None:
    """Strike it from format 1's queue, where a replica of that format may have put it."""
    connection.execute(delete(review_queue).filter_by(game_id=game_id))
