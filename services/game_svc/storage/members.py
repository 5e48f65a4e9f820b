"""Members and guests, as administrators see and change them."""

from sqlalchemy import ColumnElement, Connection, select, true, tuple_

from game_svc.model.player import FOR_GOOD
from game_svc.model.text import name_key
from game_svc.storage.players import PLAYER_COLUMNS, player_of
from game_svc.storage.schema import AnyRow, players
from letterhall.v1 import moderation_pb2 as pb

_MEMBERS = select(*PLAYER_COLUMNS, *players.c["joined_at_ms", "banned_until_ms"]).where(
    ~players.c.deleted
)


def kinds_of_member(now: int) -> dict[str, ColumnElement[bool]]:
    return {
        "": true(),
        "members": players.c.name_key.is_not(None),
        "guests": players.c.name_key.is_(None),
        "admins": players.c.admin.is_(True),
        "silenced": players.c.silenced_until_ms > now,
        "banned": players.c.banned.is_(True),
    }


def list_members(
    connection: Connection, search: str, kind: str, before: tuple[int, str], most: int, now: int
) -> list[pb.Member]:
    """Newest first. A guest's name has no folded form, and SQLite knows only ASCII's cases."""
    query = _MEMBERS.where(kinds_of_member(now)[kind])
    if search:
        matches = players.c.name_key.contains(name_key(search), autoescape=True)
        for spelling in {search, search.lower(), search.title(), search.upper()}:
            matches |= players.c.name.icontains(spelling, autoescape=True)
        query = query.where(matches)
    page = query.where(tuple_(players.c.joined_at_ms, players.c.id) < before).limit(most)
    rows = connection.execute(page.order_by(players.c.joined_at_ms.desc(), players.c.id.desc()))
    return [_member_of(row, now) for row in rows]


def find_member(connection: Connection, player_id: str, now: int) -> pb.Member | None:
    row = connection.execute(_MEMBERS.where(players.c.id == player_id)).first()
    return _member_of(row, now) if row else None


def _member_of(row: AnyRow, now: int) -> pb.Member:
    player = player_of(row)
    silence_ends = None if player.silenced_until_ms == FOR_GOOD else player.silenced_until_ms
    return pb.Member(
        player=player.to_message(),
        joined_at_ms=row.joined_at_ms,
        admin=player.admin,
        silence=pb.Sanction(until_ms=silence_ends) if player.is_silenced(now) else None,
        ban=pb.Sanction(until_ms=row.banned_until_ms) if player.banned else None,
    )
