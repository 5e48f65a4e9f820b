"""Work that is noted outside the queue, and becomes a job once it is due and nobody has it.

A deadline is on its game's row, where a move changes it for nothing. That row and `review_queue`
are also where a replica of format 1 notes all its work, and leases it. Each row is leased here in
the same way, and is offered again if the lease runs out with the work undone.
"""

from sqlalchemy import Connection, bindparam, exists, or_, select, update

from game_svc.model.job import LEASE_MS, Job
from game_svc.model.table import Work
from game_svc.storage import jobs
from game_svc.storage.reviews import REVIEW
from game_svc.storage.schema import games, review_queue

BATCH = 200

_GAME_IS_OVERDUE = (
    games.c.due_work.in_(bindparam("kinds", expanding=True)),
    games.c.due_at_ms <= bindparam("now"),
    games.c.leased_until_ms <= bindparam("now"),
)
_REVIEW_IS_FREE = review_queue.c.leased_until_ms <= bindparam("now")
_ANY = select(or_(exists().where(*_GAME_IS_OVERDUE), exists().where(_REVIEW_IS_FREE)))
_GAMES = (
    select(games.c.id, games.c.due_work, games.c.due_at_ms)
    .where(*_GAME_IS_OVERDUE)
    .limit(BATCH)
    .with_for_update(skip_locked=True, key_share=True)
)
_REVIEWS = (
    select(review_queue.c.game_id)
    .where(_REVIEW_IS_FREE)
    .limit(BATCH)
    .with_for_update(skip_locked=True)
)


def has_overdue(connection: Connection, kinds: list[str], now: int) -> bool:
    return bool(connection.scalar(_ANY, {"kinds": kinds, "now": now}))


def queue_overdue(connection: Connection, kinds: list[str], now: int) -> None:
    lease = {"leased_until_ms": now + LEASE_MS}
    rows = connection.execute(_GAMES, {"kinds": kinds, "now": now}).all()
    reviews = connection.scalars(_REVIEWS, {"now": now}).all()
    if rows:
        connection.execute(update(games).where(games.c.id.in_([row.id for row in rows])), lease)
    if reviews:
        connection.execute(update(review_queue).where(review_queue.c.game_id.in_(reviews)), lease)
    due = [Job(row.due_work, row.id, row.due_at_ms) for row in rows]
    # A job for the game's last deadline may still be there, about to finish.
    jobs.schedule(connection, *(job for job in due if job.kind == Work.DEADLINE))
    jobs.ensure(
        connection,
        *(job for job in due if job.kind != Work.DEADLINE),
        *(Job(REVIEW, game_id, now) for game_id in reviews),
    )


def put_off(connection: Connection, game_id: str, until_ms: int) -> None:
    connection.execute(update(games).filter_by(id=game_id), {"leased_until_ms": until_ms})


def resume_deadlines(connection: Connection, now: int) -> None:
    """Undo `put_off`."""
    passed = update(games).where(games.c.due_work == Work.DEADLINE.value, games.c.due_at_ms <= now)
    connection.execute(passed, {"leased_until_ms": 0})
