"""How many people and games the hall has."""

from sqlalchemy import Connection, func, select

from game_svc.storage.schema import games, players


def count_players(connection: Connection) -> tuple[int, int]:
    """Accounts, then guests."""
    query = select(func.count(players.c.name_key), func.count()).where(~players.c.deleted)
    accounts, everyone = connection.execute(query).one()
    return accounts, everyone - accounts


def count_games(connection: Connection) -> dict[str, int]:
    """By status."""
    query = select(games.c.status, func.count().label("games")).group_by(games.c.status)
    return {row.status: row.games for row in connection.execute(query)}
