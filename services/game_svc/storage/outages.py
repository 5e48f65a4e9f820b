"""The heartbeat that all replicas share, and the gaps in it."""

from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, insert, or_, select, update

from game_svc.storage.schema import heartbeat, outages


@dataclass(frozen=True, slots=True)
class Pulse:
    served_at_ms: int
    expects_front_end: bool
    last_outage_at_ms: int


_PULSE = select(
    heartbeat.c.served_at_ms, heartbeat.c.expects_front_end, heartbeat.c.last_outage_at_ms
)
_BEAT = (
    update(heartbeat)
    .where(heartbeat.c.served_at_ms == bindparam("previous"))
    .values(
        served_at_ms=bindparam("now"),
        last_outage_at_ms=bindparam("outage_at"),
        expects_front_end=or_(heartbeat.c.expects_front_end, bindparam("has_front_end")),
    )
)


def read_pulse(connection: Connection) -> Pulse:
    return Pulse(*connection.execute(_PULSE).one())


def beat(
    connection: Connection, previous: int, now: int, outage_at: int, has_front_end: bool
) -> bool:
    """Record that moves can be taken `now`, unless another replica has beaten since `previous`.

    With `outage_at` equal to `now`, the time between the two is recorded as an outage.
    """
    values = {"previous": previous, "now": now, "outage_at": outage_at}
    if not connection.execute(_BEAT, values | {"has_front_end": has_front_end}).rowcount:
        return False
    if outage_at == now:
        connection.execute(insert(outages), {"began_at_ms": previous, "ended_at_ms": now})
    return True


def list_outages(connection: Connection, ended_after: int) -> list[tuple[int, int]]:
    """When each began and ended, earliest first."""
    query = select(outages.c.began_at_ms, outages.c.ended_at_ms)
    query = query.where(outages.c.ended_at_ms > ended_after).order_by(outages.c.ended_at_ms)
    return [(began, ended) for began, ended in connection.execute(query)]
