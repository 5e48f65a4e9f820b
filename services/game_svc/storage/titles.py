"""The tournaments that a player has won."""

from sqlalchemy import Connection, func, select

from game_svc.storage.schema import entrants, tournaments
from letterhall.v1.players_pb2 import TournamentWin

MAX_TITLES = 20

# Where nobody has won a game, everyone is first and nobody is a winner.
IS_WINNER = (entrants.c.place == 1) & (entrants.c.wins > 0)


def count_titles(connection: Connection, player_id: str) -> int:
    won = select(func.count()).where(entrants.c.id == player_id, IS_WINNER)
    return connection.scalars(won).one()


def list_titles(connection: Connection, player_id: str, *, public: bool) -> list[TournamentWin]:
    """Latest first. The id of an event that is by link is its key, so it is never public."""
    won = (
        select(*tournaments.c["id", "plan", "ended_at_ms", "player_count"])
        .join_from(entrants, tournaments)
        .where(entrants.c.id == player_id, IS_WINNER)
        .order_by(tournaments.c.ended_at_ms.desc())
    )
    shown = won.where(tournaments.c.listed) if public else won
    return [
        TournamentWin(
            id=row.id,
            name=row.plan["name"],
            rules=row.plan["rules"],
            ended_at_ms=row.ended_at_ms,
            player_count=row.player_count,
        )
        for row in connection.execute(shown.limit(MAX_TITLES))
    ]
