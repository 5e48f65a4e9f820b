"""Ratings, their history and the leaderboards."""

from collections.abc import Mapping
from dataclasses import asdict

from sqlalchemy import Connection, insert, select, update

from game_svc.model import glicko
from game_svc.storage.engines import upsert
from game_svc.storage.players import PLAYER_COLUMNS, player_of
from game_svc.storage.schema import players, rating_history, ratings, seats
from letterhall.v1 import players_pb2

LEADERS = 100
CHART_POINTS = 500


def rate_game(
    connection: Connection, game_id: str, rules: str, places: Mapping[str, int], now: int
) -> None:
    """Apply a result, given as each player's place, to the ratings as they now stand."""
    # Two games that end together lock their players in the same order, so one waits for the other.
    ids = sorted(places)
    fresh = [{"player_id": i, "rules": rules, "games": 0, **asdict(glicko.Rating())} for i in ids]
    connection.execute(upsert(connection, ratings).values(fresh).on_conflict_do_nothing())
    theirs = select(ratings).where(ratings.c.player_id.in_(ids), ratings.c.rules == rules)
    rows = connection.execute(theirs.order_by(ratings.c.player_id).with_for_update()).all()

    before = [glicko.Rating(row.rating, row.deviation, row.volatility) for row in rows]
    after = glicko.after_game(before, [places[row.player_id] for row in rows])
    for row, new in zip(rows, after, strict=True):
        own = {"player_id": row.player_id, "rules": rules}
        games, was, shown = row.games + 1, round(row.rating), round(new.rating)
        connection.execute(update(ratings).filter_by(**own).values(games=games, **asdict(new)))
        point = {"games": games, "game_id": game_id, "rating": shown, "at_ms": now}
        connection.execute(insert(rating_history), own | point)
        seat = update(seats).filter_by(game_id=game_id, player_id=row.player_id)
        connection.execute(seat.values(rating=was, rating_change=shown - was))


def list_ratings(connection: Connection, player_id: str) -> list[players_pb2.Rating]:
    own = select(ratings).filter_by(player_id=player_id).order_by(ratings.c.rules)
    return [
        players_pb2.Rating(
            rules=row.rules,
            rating=round(row.rating),
            deviation=round(row.deviation),
            games=row.games,
            provisional=row.deviation > glicko.PROVISIONAL_DEVIATION,
            history=_history(connection, player_id, row.rules),
        )
        for row in connection.execute(own).all()
    ]


def list_leaders(connection: Connection, rules: str) -> list[players_pb2.Leader]:
    """The best, without banned and deleted accounts. Equal ratings share a rank."""
    query = (
        select(ratings.c.rating, ratings.c.deviation, ratings.c.games, *PLAYER_COLUMNS)
        .join_from(ratings, players)
        .where(ratings.c.rules == rules, ~players.c.banned, ~players.c.deleted)
        .order_by(ratings.c.rating.desc())
        .limit(LEADERS)
    )
    ranks: dict[int, int] = {}
    return [
        players_pb2.Leader(
            rank=ranks.setdefault(round(row.rating), position),
            player=player_of(row).to_message(),
            rating=round(row.rating),
            games=row.games,
            provisional=row.deviation > glicko.PROVISIONAL_DEVIATION,
        )
        for position, row in enumerate(connection.execute(query), start=1)
    ]


def _history(connection: Connection, player_id: str, rules: str) -> list[players_pb2.RatingPoint]:
    latest = (
        select(rating_history.c.at_ms, rating_history.c.rating)
        .filter_by(player_id=player_id, rules=rules)
        .order_by(rating_history.c.games.desc())
        .limit(CHART_POINTS)
    )
    rows = reversed(connection.execute(latest).all())
    return [players_pb2.RatingPoint(at_ms=row.at_ms, rating=row.rating) for row in rows]
