"""Takes a finished game back out of its players' ratings and records."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, select, update

from game_svc.storage.schema import opponents, players, rating_history, ratings, records, seats


def lock_results(connection: Connection, player_ids: Collection[str]) -> None:
    """Rating and counting both hold their players, so neither can run beside this transaction."""
    named = select(players.c.id).where(players.c.id.in_(player_ids)).order_by(players.c.id)
    connection.execute(named.with_for_update(key_share=True))


def take_back(connection: Connection, game_id: str, rules: str) -> None:
    """Call `lock_results` first."""
    of_game = seats.c.game_id == game_id
    people = select(*seats.c["player_id", "rating_change"]).where(seats.c.player_id.is_not(None))
    for player_id, change in connection.execute(people.where(of_game)).all():
        if change is not None:
            _unrate(connection, player_id, rules, game_id, change)
        _count_again(connection, player_id)
    connection.execute(update(seats).where(of_game).values(rating=None, rating_change=None))


def _unrate(connection: Connection, player_id: str, rules: str, game_id: str, change: int) -> None:
    """The points go back. Later games are not rated again, so they keep their own changes."""
    own, past = {"player_id": player_id, "rules": rules}, rating_history.c
    number = connection.scalar(select(past.games).filter_by(**own, game_id=game_id))
    if number is None:
        return  # The account has been deleted.
    connection.execute(delete(rating_history).filter_by(**own, games=number))
    # By way of negative numbers, since each row's key is checked as it changes.
    history = update(rating_history).filter_by(**own)
    moved = {"games": 1 - past.games, "rating": past.rating - change}
    connection.execute(history.where(past.games > number).values(moved))
    connection.execute(history.where(past.games < 0).values(games=-past.games))
    undone = {"rating": ratings.c.rating - change, "games": ratings.c.games - 1}
    connection.execute(update(ratings).filter_by(**own).values(undone))
    connection.execute(delete(ratings).filter_by(**own, games=0))


def _count_again(connection: Connection, player_id: str) -> None:
    """A best word or score cannot be subtracted, so the records are made afresh."""
    for table in (records, opponents):
        connection.execute(delete(table).filter_by(player_id=player_id))
    counted = update(seats).filter_by(player_id=player_id, counted=True)
    connection.execute(counted.values(counted=None))
