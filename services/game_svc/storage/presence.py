"""Who has a page in front of them. Each replica writes its own rows, which lapse if it dies."""

from collections.abc import Collection

from sqlalchemy import Connection, bindparam, delete, insert, literal, select, update

from game_svc.model.clock import SECOND
from game_svc.storage.engines import upsert
from game_svc.storage.schema import players, presence, replicas

SILENCE_MS = 6 * SECOND

# A player's id, and the id of the game that they are looking at, or "" on any other page.
Place = tuple[str, str]

_CURRENT = (
    select(presence.c.player_id)
    .join(replicas)
    .where(replicas.c.seen_at_ms >= bindparam("now", type_=replicas.c.seen_at_ms.type) - SILENCE_MS)
)


def find_here(connection: Connection, player_ids: Collection[str], now: int) -> set[str]:
    query = _CURRENT.where(presence.c.player_id.in_(player_ids))
    return set(connection.scalars(query, {"now": now}))


def list_here(connection: Connection, now: int, asker_id: str) -> list[str]:
    """Everyone's id, in order of name. Whoever asks is here, though their page is yet to load."""
    is_here = players.c.id.in_(_CURRENT.union(select(literal(asker_id))))
    query = select(players.c.id).where(is_here).order_by(players.c.name)
    return list(connection.scalars(query, {"now": now}))


def is_looking(connection: Connection, player_id: str, game_id: str, now: int) -> bool:
    query = _CURRENT.where(presence.c.player_id == player_id, presence.c.game_id == game_id)
    return connection.scalar(query.limit(1), {"now": now}) is not None


def find_looking(connection: Connection, places: Collection[Place], now: int) -> set[Place]:
    query = _CURRENT.add_columns(presence.c.game_id)
    query = query.where(presence.c.player_id.in_([player_id for player_id, _ in places]))
    return {(row.player_id, row.game_id) for row in connection.execute(query, {"now": now})}


def renew(connection: Connection, replica_id: str, now: int) -> bool:
    """False if the replica is new, or was silent for so long that its rows have been cleared."""
    if connection.execute(
        update(replicas).filter_by(id=replica_id).values(seen_at_ms=now)
    ).rowcount:
        return True
    connection.execute(delete(replicas).where(replicas.c.seen_at_ms < now - 10 * SILENCE_MS))
    connection.execute(insert(replicas), {"id": replica_id, "seen_at_ms": now})
    return False


def record(
    connection: Connection, replica_id: str, came: Collection[Place], went: Collection[Place]
) -> None:
    def rows(places: Collection[Place]) -> list[dict[str, str]]:
        return [{"replica_id": replica_id, "player_id": p, "game_id": g} for p, g in places]

    if came:
        connection.execute(upsert(connection, presence).on_conflict_do_nothing(), rows(came))
    if went:
        one = delete(presence).where(*(column == bindparam(column.name) for column in presence.c))
        connection.execute(one, rows(went))
