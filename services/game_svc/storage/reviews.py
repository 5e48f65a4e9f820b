"""The analyses made so far of finished games."""

from sqlalchemy import Connection, delete, select

from game_svc.storage.engines import upsert
from game_svc.storage.schema import analyses, review_queue
from letterhall.v1.review_pb2 import TurnAnalysis

# The kind of job that makes them.
REVIEW = "review"


def load_review(connection: Connection, game_id: str) -> dict[int, TurnAnalysis]:
    rows = connection.execute(select(analyses).filter_by(game_id=game_id))
    return {row.turn: TurnAnalysis.FromString(row.analysis) for row in rows}


def add_analysis(connection: Connection, game_id: str, turn: int, analysis: TurnAnalysis) -> None:
    row = {"game_id": game_id, "turn": turn, "analysis": analysis.SerializeToString()}
    connection.execute(upsert(connection, analyses).values(row).on_conflict_do_nothing())


def finish_review(connection: Connection, game_id: str) -> None:
    """Strike it from format 1's queue, where a replica of that format may have put it."""
    connection.execute(delete(review_queue).filter_by(game_id=game_id))
