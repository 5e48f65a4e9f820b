"""Repeating events, and the queries that add up their seasons."""

from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, case, exists, func, insert, select, update

from game_svc.model.job import Job
from game_svc.model.player import Player
from game_svc.model.requests import Request
from game_svc.model.series import Series
from game_svc.model.tournament import Entrant
from game_svc.storage.jobs import schedule
from game_svc.storage.loading import check_repeat
from game_svc.storage.players import DELETED_NAME, PLAYER_COLUMNS, lock_player, player_of
from game_svc.storage.schema import entrants, players, series, tournaments
from game_svc.storage.titles import IS_WINNER
from game_svc.storage.tournaments import ENTRANT_ROWS, entrant_of, plan_from_json, plan_to_json

MAX_STANDINGS = 500
MAX_EVENTS = 100

_IS_GONE = func.coalesce(players.c.banned | players.c.deleted, True)


class Total(NamedTuple):
    player: Player
    wins: float
    spread: int
    events: int
    events_won: int


class Event(NamedTuple):
    id: str
    status: str
    starts_at_ms: int
    player_count: int
    winners: list[Entrant]


def add_series(
    connection: Connection, new: Series, request: Request | None, job: Job, most: int
) -> bool:
    """False if its director has `most` already. Raises `Conflict` if the request is a repeat."""
    lock_player(connection, new.director.id)
    running = select(func.count()).select_from(series)
    if (
        connection.scalars(running.filter_by(director_id=new.director.id, stopped=False)).one()
        >= most
    ):
        return False
    row = {
        "id": new.id,
        "plan": plan_to_json(new.plan),
        "director_id": new.director.id,
        "computers": new.computers,
        "first_at_ms": new.first_at_ms,
        "every_days": new.every_days,
        "time_zone": new.time_zone,
        "season_starts": new.season_starts,
        "stopped": new.stopped,
        "request_key": request and request.key,
        "request_body": request and request.body,
    }
    connection.execute(insert(series), row)
    schedule(connection, job)
    return True


def find_created_series(connection: Connection, request: Request) -> str | None:
    made = select(*series.c["id", "request_body"]).filter_by(request_key=request.key)
    row = connection.execute(made).first()
    check_repeat(request, row)
    return row.id if row else None


def load_series(connection: Connection, series_id: str) -> Series | None:
    rows = select(series, *PLAYER_COLUMNS, _IS_GONE.label("is_gone")).outerjoin_from(
        series, players, series.c.director_id == players.c.id
    )
    if not (row := connection.execute(rows.where(series.c.id == series_id)).first()):
        return None
    return Series(
        id=row.id,
        plan=plan_from_json(row.plan),
        director=player_of(row) if row.player_id else Player(row.director_id, DELETED_NAME),
        computers=tuple(row.computers),
        first_at_ms=row.first_at_ms,
        every_days=row.every_days,
        time_zone=row.time_zone,
        season_starts=tuple(row.season_starts),
        stopped=row.stopped,
        director_is_gone=bool(row.is_gone),
    )


def add_season(connection: Connection, before: Series, now: int) -> None:
    """It does nothing if a season has been added since `before` was read."""
    same = update(series).filter_by(id=before.id, season_starts=before.season_starts)
    connection.execute(same.values(season_starts=(*before.season_starts, now)))


def stop_series(connection: Connection, series_id: str) -> None:
    connection.execute(update(series).filter_by(id=series_id).values(stopped=True))


def is_deserted(connection: Connection, series_id: str, events: int, now: int) -> bool:
    """Whether no person entered any of the last so many events."""
    has_person = exists().where(
        entrants.c.tournament_id == tournaments.c.id, entrants.c.level.is_(None)
    )
    latest = (
        select(has_person)
        .select_from(tournaments)
        .where(tournaments.c.series_id == series_id, tournaments.c.starts_at_ms <= now)
        .order_by(tournaments.c.starts_at_ms.desc())
    )
    attended = connection.scalars(latest.limit(events)).all()
    return len(attended) == events and not any(attended)


def season_totals(connection: Connection, whole: Series, season: int) -> list[Total]:
    """Best first. Computers are left out, as are people who have been banned or deleted."""
    sums = (
        select(
            entrants.c.id,
            func.sum(entrants.c.wins).label("wins"),
            func.sum(entrants.c.spread).label("spread"),
            func.count().label("events"),
            func.sum(case((IS_WINNER, 1), else_=0)).label("events_won"),
        )
        .join_from(entrants, tournaments)
        .where(_in_season(whole, season), entrants.c.place.is_not(None))
        .group_by(entrants.c.id)
        .subquery()
    )
    ranked = (
        select(sums, *PLAYER_COLUMNS)
        .join_from(sums, players, sums.c.id == players.c.id)
        .where(~_IS_GONE)
        .order_by(sums.c.wins.desc(), sums.c.spread.desc(), players.c.name, players.c.id)
    )
    return [
        Total(player_of(row), row.wins, row.spread, row.events, row.events_won)
        for row in connection.execute(ranked.limit(MAX_STANDINGS))
    ]


def season_events(connection: Connection, whole: Series, season: int) -> list[Event]:
    """Latest first."""
    latest = (
        select(*tournaments.c["id", "status", "starts_at_ms", "player_count"])
        .where(_in_season(whole, season))
        .order_by(tournaments.c.starts_at_ms.desc())
    )
    rows = connection.execute(latest.limit(MAX_EVENTS)).all()
    of_these = entrants.c.tournament_id.in_([row.id for row in rows])
    winners: defaultdict[str, list[Entrant]] = defaultdict(list)
    for winner in connection.execute(ENTRANT_ROWS.where(of_these, IS_WINNER)):
        winners[winner.tournament_id].append(entrant_of(winner))
    return [Event(**row._asdict(), winners=winners[row.id]) for row in rows]


def _in_season(whole: Series, season: int) -> ColumnElement[bool]:
    start, end = whole.span_of(season)
    since = (tournaments.c.series_id == whole.id) & (tournaments.c.starts_at_ms >= start)
    return since if end is None else since & (tournaments.c.starts_at_ms < end)
