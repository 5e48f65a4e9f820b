"""Background work, as rows that any replica may claim.

A lease only saves effort. If its holder freezes and wakes to find the work done, its own
compare-and-set fails.
"""

from collections.abc import Collection

from sqlalchemy import Connection, bindparam, func, select, update

from game_svc.model.clock import SECOND
from game_svc.model.table import Work
from game_svc.storage.schema import games, review_queue

LEASE_MS = 6 * SECOND
REVIEW = "review"

_EARLIEST = select(
    *(
        select(func.min(games.c.due_at_ms))
        .where(games.c.due_work == work.value, games.c.due_at_ms.is_not(None))
        .scalar_subquery()
        for work in Work
    ),
    select(func.min(review_queue.c.asked_at_ms)).scalar_subquery(),
)
_CLAIMABLE = (
    select(games.c.id)
    .where(games.c.due_work == bindparam("work"), games.c.due_at_ms <= bindparam("now"))
    .where(games.c.leased_until_ms <= bindparam("now"))
    .order_by(games.c.due_at_ms)
    .limit(bindparam("most"))
    .with_for_update(skip_locked=True, key_share=True)
)


def find_earliest(connection: Connection) -> dict[str, int | None]:
    """When each kind of work, and reviewing, is first due."""
    return dict(zip((*Work, REVIEW), connection.execute(_EARLIEST).one(), strict=True))


def claim_work(connection: Connection, work: Work, now: int, most: int) -> list[str]:
    ids = list(connection.scalars(_CLAIMABLE, {"work": work.value, "now": now, "most": most}))
    _lease(connection, ids, now + LEASE_MS)
    return ids


def release_work(connection: Connection, game_ids: Collection[str]) -> None:
    _lease(connection, game_ids, 0)


def _lease(connection: Connection, game_ids: Collection[str], until: int) -> None:
    if game_ids:
        chosen = update(games).where(games.c.id.in_(game_ids))
        connection.execute(chosen.values(leased_until_ms=until))
