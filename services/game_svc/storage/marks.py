"""What a player can be known again by: digests of their browsers, networks and ended tokens."""

from collections.abc import Mapping
from enum import StrEnum

from sqlalchemy import Connection, delete, func, select, tuple_, update

from game_svc.model.clock import DAY
from game_svc.storage.engines import upsert
from game_svc.storage.players import PURGE_BATCH, hold_players
from game_svc.storage.schema import marks, players

MARK_LIFETIME_MS = 30 * DAY
MAX_OF_A_KIND = 20


class Mark(StrEnum):
    BROWSER = "browser"
    NETWORK = "network"
    TOKEN = "token"


def leave_marks(
    connection: Connection, player_id: str, digests: Mapping[Mark, str], now: int
) -> None:
    hold_players(connection, [player_id])
    for kind, digest in digests.items():
        own = {"player_id": player_id, "kind": kind.value}
        row = upsert(connection, marks).values(**own, digest=digest, seen_at_ms=now)
        again = {"seen_at_ms": now}
        connection.execute(row.on_conflict_do_update(index_elements=marks.primary_key, set_=again))
        latest_first = select(marks.c.digest).filter_by(**own).order_by(marks.c.seen_at_ms.desc())
        surplus = marks.c.digest.in_(latest_first.offset(MAX_OF_A_KIND).correlate(None))
        connection.execute(delete(marks).filter_by(**own).where(surplus))


def find_silence_by_mark(connection: Connection, digest: str, now: int) -> int | None:
    """Until when anyone who has had this browser is silenced, if anyone is."""
    until = players.c.silenced_until_ms
    marked = select(func.max(until)).join_from(marks, players).where(marks.c.digest == digest)
    until_ms: int | None = connection.scalar(marked.where(until > now))
    return until_ms


def bar_network(connection: Connection, player_id: str, until_ms: int | None) -> None:
    """Bar the player's latest network, and no other of theirs. None bars none."""
    own = update(marks).filter_by(player_id=player_id)
    connection.execute(own.values(barred_until_ms=None))
    if until_ms and (digest := _latest_network(connection, player_id)):
        connection.execute(own.filter_by(digest=digest).values(barred_until_ms=until_ms))


def find_network_bar(connection: Connection, digest: str, now: int) -> int | None:
    """Until when the network is barred, if it is."""
    barred = (marks.c.digest == digest) & (marks.c.barred_until_ms > now)
    until_ms: int | None = connection.scalar(
        select(func.max(marks.c.barred_until_ms)).where(barred)
    )
    return until_ms


def count_neighbours(connection: Connection, player_id: str) -> int | None:
    """How many others have come from the player's latest network. None if it is not known."""
    if (digest := _latest_network(connection, player_id)) is None:
        return None
    others = (marks.c.digest == digest) & (marks.c.player_id != player_id)
    return connection.scalar(select(func.count()).where(others))


def purge_marks(connection: Connection, now: int) -> bool:
    """Whether there may be more. A banned player keeps theirs."""
    old = (marks.c.seen_at_ms < now - MARK_LIFETIME_MS) & ~players.c.banned
    batch = select(*marks.primary_key).join(players).where(old).limit(PURGE_BATCH).correlate(None)
    purging = delete(marks).where(tuple_(*marks.primary_key).in_(batch))
    return connection.execute(purging).rowcount == PURGE_BATCH


def _latest_network(connection: Connection, player_id: str) -> str | None:
    own = select(marks.c.digest).filter_by(player_id=player_id, kind=Mark.NETWORK.value)
    digest: str | None = connection.scalar(own.order_by(marks.c.seen_at_ms.desc()).limit(1))
    return digest
