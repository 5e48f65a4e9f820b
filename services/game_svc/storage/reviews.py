"""The queue of games to review, and the analyses made so far."""

from sqlalchemy import Connection, delete, select, update

from game_svc.storage.engines import upsert
from game_svc.storage.schema import analyses, review_queue
from game_svc.storage.work import LEASE_MS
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


def claim_review(connection: Connection, now: int) -> str | None:
    """The game that has gone longest without a turn at the AI."""
    queue = review_queue.c
    free = select(queue.game_id).where(queue.leased_until_ms <= now)
    first = free.order_by(queue.leased_until_ms, queue.asked_at_ms).limit(1)
    game_id: str | None = connection.scalar(first.with_for_update(skip_locked=True))
    if game_id:
        _lease(connection, game_id, now)
    return game_id


def add_analysis(
    connection: Connection, game_id: str, turn: int, analysis: TurnAnalysis, now: int
) -> None:
    row = {"game_id": game_id, "turn": turn, "analysis": analysis.SerializeToString()}
    connection.execute(upsert(connection, analyses).values(row).on_conflict_do_nothing())
    _lease(connection, game_id, now)


def finish_review(connection: Connection, game_id: str) -> None:
    connection.execute(delete(review_queue).filter_by(game_id=game_id))


def _lease(connection: Connection, game_id: str, now: int) -> None:
    queued = update(review_queue).filter_by(game_id=game_id)
    connection.execute(queued.values(leased_until_ms=now + LEASE_MS))
