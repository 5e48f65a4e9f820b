"""The queue of games to review, and the analyses made so far."""

from sqlalchemy import Connection, delete, select, update

from game_svc.storage.engines import upsert
from game_svc.storage.schema import analyses, review_queue
from letterhall.v1.review_pb2 import TurnAnalysis


def load_review(connection: Connection, game_id: str) -> tuple[dict[int, TurnAnalysis], int | None]:
    """The analyses by turn and, if the game is in the queue, when it was put there."""
    asked_at = connection.scalar(select(review_queue.c.asked_at_ms).filter_by(game_id=game_id))
    rows = connection.execute(select(analyses).filter_by(game_id=game_id))
    return {row.turn: TurnAnalysis.FromString(row.analysis) for row in rows}, asked_at


def queue_review(connection: Connection, game_id: str, now: int) -> None:
    row = upsert(connection, review_queue).values(
        game_id=game_id, asked_at_ms=now, leased_until_ms=0
    )
    connection.execute(row.on_conflict_do_nothing())


def claim_review(connection: Connection, now: int, until: int) -> str | None:
    free = select(review_queue.c.game_id).where(review_queue.c.leased_until_ms <= now)
    oldest = free.order_by(review_queue.c.asked_at_ms).limit(1).with_for_update(skip_locked=True)
    if game_id := connection.scalar(oldest):
        lease_review(connection, game_id, until)
    return game_id


def lease_review(connection: Connection, game_id: str, until: int) -> None:
    connection.execute(
        update(review_queue).filter_by(game_id=game_id).values(leased_until_ms=until)
    )


def add_analysis(
    connection: Connection, game_id: str, turn: int, analysis: TurnAnalysis, leased_until: int
) -> None:
    row = {"game_id": game_id, "turn": turn, "analysis": analysis.SerializeToString()}
    connection.execute(upsert(connection, analyses).values(row).on_conflict_do_nothing())
    lease_review(connection, game_id, leased_until)


def finish_review(connection: Connection, game_id: str) -> None:
    connection.execute(delete(review_queue).filter_by(game_id=game_id))
