"""Ratings, their history and the leaderboards."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from sqlalchemy import Connection, Select, delete, func, insert, literal, select, update

from game_svc.model import glicko
from game_svc.storage.engines import upsert
from game_svc.storage.players import PLAYER_COLUMNS, player_of
from game_svc.storage.schema import ONCE_SETTLED, AnyRow, players, rating_history, ratings, seats
from letterhall.v1 import players_pb2

LEADERS = 100
CHART_POINTS = 500


def rate_game(
    connection: Connection, game_id: str, rules: str, places: Mapping[str, int], now: int
) -> None:
    """Apply a result, given as each player's place, to the ratings as they now stand.

    A player who has deleted their account has no rating, and the others are rated without them.
    """
    # Two games that end together lock their players in the same order, so one waits for the other.
    ids = sorted(places)
    fresh = {"rules": rules, "games": 0, **asdict(glicko.Rating())}
    with_accounts = (
        select(players.c.id, *map(literal, fresh.values()))
        .where(players.c.id.in_(ids), ~players.c.deleted)
        .order_by(players.c.id)
        .with_for_update(read=True)
    )
    first_ratings = upsert(connection, ratings).from_select(["player_id", *fresh], with_accounts)
    connection.execute(first_ratings.on_conflict_do_nothing())
    theirs = select(ratings).where(ratings.c.player_id.in_(ids), ratings.c.rules == rules)
    rows = connection.execute(theirs.order_by(ratings.c.player_id).with_for_update()).all()
    if len(rows) < 2:
        connection.execute(delete(ratings).where(ratings.c.player_id.in_(ids)).filter_by(games=0))
        return

    before = [_rating_of(row, now) for row in rows]
    after = glicko.after_game(before, [places[row.player_id] for row in rows])
    for row, new in zip(rows, after, strict=True):
        own = {"player_id": row.player_id, "rules": rules}
        games, was, shown = row.games + 1, round(row.rating), round(new.rating)
        rated = {"games": games, "rated_at_ms": now, **asdict(new)}
        connection.execute(update(ratings).filter_by(**own).values(rated))
        point = {"games": games, "game_id": game_id, "rating": shown, "at_ms": now}
        connection.execute(insert(rating_history), own | point)
        seat = update(seats).filter_by(game_id=game_id, player_id=row.player_id)
        connection.execute(seat.values(rating=was, rating_change=shown - was))


def list_ratings(connection: Connection, player_id: str, now: int) -> list[players_pb2.Rating]:
    own = select(ratings).filter_by(player_id=player_id).order_by(ratings.c.rules)
    return [
        players_pb2.Rating(
            rules=row.rules,
            rating=round(row.rating),
            deviation=round(_rating_of(row, now).deviation),
            games=row.games,
            provisional=_rating_of(row, now).is_provisional,
            history=_history(connection, player_id, row.rules),
        )
        for row in connection.execute(own).all()
    ]


def list_leaders(connection: Connection, rules: str, now: int) -> list[players_pb2.Leader]:
    """The best settled ratings, then provisional ones. Equal ratings of a kind share a rank."""
    idle_periods = (now - func.coalesce(ratings.c.rated_at_ms, now)) // glicko.IDLE_PERIOD_MS
    variance = ratings.c.deviation * ratings.c.deviation + idle_periods * glicko.IDLE_VARIANCE
    is_settled = variance <= glicko.PROVISIONAL_DEVIATION**2
    settled = connection.execute(_best(rules, LEADERS).where(ONCE_SETTLED, is_settled)).all()
    # With room left there are few settled ratings, so this passes over few.
    provisional = connection.execute(_best(rules, LEADERS - len(settled)).where(~is_settled)).all()
    ranks: dict[tuple[bool, int], int] = {}
    return [
        players_pb2.Leader(
            rank=ranks.setdefault((position > len(settled), round(row.rating)), position),
            player=player_of(row).to_message(),
            rating=round(row.rating),
            games=row.games,
            provisional=position > len(settled),
        )
        for position, row in enumerate([*settled, *provisional], start=1)
    ]


def _best(rules: str, most: int) -> Select[*tuple[Any, ...]]:
    return (
        select(ratings.c.rating, ratings.c.games, *PLAYER_COLUMNS)
        .join_from(ratings, players)
        .where(ratings.c.rules == rules, ~players.c.banned, ~players.c.deleted)
        .order_by(ratings.c.rating.desc())
        .limit(most)
    )


def _rating_of(row: AnyRow, now: int) -> glicko.Rating:
    stored = glicko.Rating(row.rating, row.deviation, row.volatility)
    return stored.after_idling(now - (row.rated_at_ms or now))


def _history(connection: Connection, player_id: str, rules: str) -> list[players_pb2.RatingPoint]:
    latest = (
        select(rating_history.c.at_ms, rating_history.c.rating)
        .filter_by(player_id=player_id, rules=rules)
        .order_by(rating_history.c.games.desc())
        .limit(CHART_POINTS)
    )
    rows = reversed(connection.execute(latest).all())
    return [players_pb2.RatingPoint(at_ms=row.at_ms, rating=row.rating) for row in rows]
