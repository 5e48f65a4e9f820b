"""Which notices each player wants."""

from collections.abc import Collection
from datetime import time
from typing import Any

from sqlalchemy import Connection, select, update

from game_svc.model.notices import (
    DEFAULT_KINDS,
    NOTICE_JOB,
    NoticeChoices,
    NoticeKind,
    Occasion,
    QuietHours,
)
from game_svc.model.table import Work
from game_svc.storage import jobs
from game_svc.storage.engines import upsert
from game_svc.storage.players import hold_players
from game_svc.storage.schema import games, notice_choices, relations, seats
from game_svc.storage.schema import jobs as queue


def load_choices(connection: Connection, player_id: str) -> NoticeChoices:
    row = connection.execute(select(notice_choices).filter_by(player_id=player_id)).first()
    if row is None:
        return NoticeChoices()
    chosen = {name: frozenset(map(NoticeKind, kinds)) for name, kinds in (row.kinds or {}).items()}
    quiet_hours = None
    if row.quiet_hours:
        start, end, time_zone = row.quiet_hours
        quiet_hours = QuietHours(time.fromisoformat(start), time.fromisoformat(end), time_zone)
    return NoticeChoices(DEFAULT_KINDS | chosen, quiet_hours, row.language)


def save_choices(connection: Connection, player_id: str, choices: NoticeChoices) -> None:
    kinds = {name: sorted(kinds) for name, kinds in choices.kinds.items()}
    quiet_hours = choices.quiet_hours and list(map(str, choices.quiet_hours))
    _set(connection, player_id, kinds=kinds, quiet_hours=quiet_hours, language=choices.language)


def save_language(connection: Connection, player_id: str, language: str) -> None:
    _set(connection, player_id, language=language or "en")


def queue_warnings(connection: Connection, player_id: str, now: int) -> None:
    """For a player who could not be reached until now, and whose clocks may be running."""
    timed = (
        select(games.c.id)
        .join(seats)
        .where(seats.c.player_id == player_id, seats.c.ended_at_ms.is_(None))
        .where(games.c.due_work == Work.DEADLINE.value)
    )
    # In the order in which a shared commit takes them.
    game_ids = sorted(connection.scalars(timed))
    jobs.ensure(
        connection, *(Occasion(g, player_id, NoticeKind.WARNING).job(now) for g in game_ids)
    )


def reconsider_notices(connection: Connection, player_id: str, now: int) -> None:
    """Have the notices that were put off judged again. It waits for no move's lock."""
    is_notice = queue.c.kind == NOTICE_JOB
    put_off = select(queue.c.key).where(
        is_notice, queue.c.due_at_ms > now, queue.c.key.contains(f" {player_id} ")
    )
    keys = put_off.correlate(None).with_for_update(skip_locked=True)
    connection.execute(update(queue).where(is_notice, queue.c.key.in_(keys)).values(due_at_ms=now))


def find_silenced(connection: Connection, player_id: str, others: Collection[str]) -> set[str]:
    """Those of the others whom the player has muted or blocked."""
    query = select(relations.c.other_id).where(
        relations.c.player_id == player_id,
        relations.c.other_id.in_(others),
        relations.c.relation.in_(("muted", "blocked")),
    )
    return set(connection.scalars(query))


def _set(connection: Connection, player_id: str, **values: Any) -> None:
    hold_players(connection, [player_id])
    row = upsert(connection, notice_choices).values(player_id=player_id, **values)
    connection.execute(row.on_conflict_do_update(index_elements=["player_id"], set_=values))
