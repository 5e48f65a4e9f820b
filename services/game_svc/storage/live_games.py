"""The games in play that analysis must not help with."""

from sqlalchemy import Connection, case, func, or_, select

from game_svc.model.table import Kind
from game_svc.storage.schema import games, seats


def find_guarded_games(connection: Connection, player_id: str | None) -> dict[str, int]:
    """The version of each game between people, and of each of this player's own."""
    is_theirs = case((seats.c.player_id == (player_id or ""), 1))
    query = (
        select(games.c.id, games.c.version)
        .join_from(games, seats)
        .where(games.c.status == "playing", seats.c.kind.in_((Kind.PERSON, Kind.LOCAL)))
        .group_by(games.c.id, games.c.version)
        .having(or_(func.count() > 1, func.count(is_theirs) > 0))
    )
    return {row.id: row.version for row in connection.execute(query)}
