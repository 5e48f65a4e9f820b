"""Tournaments. Like a game, each is changed by a compare-and-set on its version."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, bindparam, delete, func, insert, select, update

from game_svc.model.job import Job
from game_svc.model.player import Player
from game_svc.model.requests import Request
from game_svc.model.tournament import (
    Correction,
    CorrectionKind,
    Ending,
    Entrant,
    Format,
    Outcome,
    Pairing,
    Plan,
    Result,
    State,
    Status,
    Tournament,
)
from game_svc.storage.database import Conflict
from game_svc.storage.engines import upsert
from game_svc.storage.jobs import schedule
from game_svc.storage.loading import check_repeat
from game_svc.storage.players import DELETED_NAME, PLAYER_COLUMNS, hold_players, player_of
from game_svc.storage.schema import AnyRow, entrants, players, tournament_rounds, tournaments
from game_svc.storage.signals import TOURNAMENT_CHANNEL, signal
from letterhall.rules import Json, Options, rule_set

_IS_GONE = func.coalesce(players.c.banned | players.c.deleted, True).label("is_gone")
TOURNAMENT_ROWS = select(tournaments, *PLAYER_COLUMNS, _IS_GONE).outerjoin_from(
    tournaments, players, tournaments.c.director_id == players.c.id
)
ENTRANT_ROWS = (
    select(entrants, *PLAYER_COLUMNS, _IS_GONE)
    .outerjoin_from(entrants, players, entrants.c.id == players.c.id)
    .order_by(entrants.c.seed)
)
_OWN_ENTRANT = (
    entrants.c.tournament_id == bindparam("its_tournament"),
    entrants.c.id == bindparam("its_id"),
)


class Placing(NamedTuple):
    entrant_id: str
    place: int | None
    wins: float
    spread: int


@dataclass(frozen=True, slots=True)
class TournamentChange:
    before: Tournament | None
    after: Tournament
    jobs: Sequence[Job] = ()
    # Of a finished event, for the queries that look across events.
    placings: Sequence[Placing] = ()
    # The change is stored only if none of these players has been deleted or banned.
    for_players: frozenset[str] = frozenset()
    request: Request | None = None


def save_tournament(connection: Connection, change: TournamentChange) -> None:
    """`after` must have the next version. Raises `Conflict` if another change came first."""
    before, after = change.before, change.after
    if change.for_players:
        hold_players(connection, change.for_players)
    if before is None:
        connection.execute(insert(tournaments), _fixed(after, change.request) | _changing(after))
        before = replace(after, entrants=(), rounds=())
    else:
        same = update(tournaments).filter_by(id=before.id, version=before.version)
        if not connection.execute(same.values(_changing(after))).rowcount:
            raise Conflict
    _save_entrants(connection, before, after)
    _save_rounds(connection, before, after)
    if change.placings:
        rows = [
            _naming(after, entrant_id) | {"place": place, "wins": wins, "spread": spread}
            for entrant_id, place, wins, spread in change.placings
        ]
        connection.execute(update(entrants).where(*_OWN_ENTRANT), rows)
    schedule(connection, *change.jobs)
    signal(connection, TOURNAMENT_CHANNEL, after.id)


def load_tournament(
    connection: Connection, tournament_id: str, known: Tournament | None = None
) -> Tournament | None:
    """Given an earlier version as `known`, only the rounds that have changed are read."""
    own = TOURNAMENT_ROWS.where(tournaments.c.id == tournament_id)
    while row := connection.execute(own).first():
        if known and known.version > row.version:
            known = None  # The database has been put back to an earlier state.
        rounds = dict(enumerate(known.rounds if known else (), start=1))
        changed = select(*tournament_rounds.c["round", "pairings"]).where(
            tournament_rounds.c.tournament_id == tournament_id,
            tournament_rounds.c.version > (known.version if known else 0),
        )
        for number, pairings in connection.execute(changed):
            rounds[number] = tuple(map(_pairing_of, pairings))
        entered = connection.execute(ENTRANT_ROWS.where(entrants.c.tournament_id == tournament_id))
        loaded = replace(
            tournament_of(row),
            entrants=tuple(map(entrant_of, entered)),
            rounds=tuple(rounds[number] for number in sorted(rounds)),
        )
        # Each statement sees the latest commit, so the parts agree only if there was none.
        if connection.scalar(_version_of(tournament_id)) == row.version:
            return loaded
    return None


def find_created(connection: Connection, request: Request) -> str | None:
    """The tournament that this request made, if it did."""
    made = select(*tournaments.c["id", "request_body"]).filter_by(request_key=request.key)
    row = connection.execute(made).first()
    check_repeat(request, row)
    return row.id if row else None


def tournament_of(row: AnyRow) -> Tournament:
    """One of `TOURNAMENT_ROWS`, without entrants or rounds."""
    return Tournament(
        id=row.id,
        plan=plan_from_json(row.plan),
        director=player_of(row) if row.player_id else Player(row.director_id, DELETED_NAME),
        created_at_ms=row.created_at_ms,
        starts_at_ms=row.starts_at_ms,
        series_id=row.series_id,
        version=row.version,
        status=Status(row.status),
        corrections=tuple(map(_correction_of, row.corrections)),
        pair_from_ms=row.pair_from_ms,
        ending=row.ending and Ending(row.ending),
        ended_at_ms=row.ended_at_ms,
        director_is_gone=bool(row.is_gone),
    )


@lru_cache(4096)
def entrant_of(row: AnyRow) -> Entrant:
    """One of `ENTRANT_ROWS`. Every load reads them all, and few ever change."""
    player = player_of(row) if row.player_id else Player(row.id, row.computer_name or DELETED_NAME)
    is_gone = bool(row.is_gone) and not row.level
    return Entrant(player, row.seed, row.level, row.rating, State(row.state), is_gone)


def plan_to_json(plan: Plan) -> Json:
    data = {each.name: getattr(plan, each.name) for each in fields(plan)}
    return data | {"rules": plan.rules.name, "options": plan.options.to_json()}


def plan_from_json(data: Json) -> Plan:
    rules, options = rule_set(data["rules"]), Options.from_json(data["options"])
    parsed: Json = {"rules": rules, "options": options, "format": Format(data["format"])}
    return Plan(**data | parsed)


def _version_of(tournament_id: str) -> Select[int]:
    return select(tournaments.c.version).filter_by(id=tournament_id)


def _fixed(tournament: Tournament, request: Request | None) -> dict[str, Any]:
    return {
        "id": tournament.id,
        "plan": plan_to_json(tournament.plan),
        "listed": tournament.plan.options.listed,
        "director_id": tournament.director.id,
        "series_id": tournament.series_id,
        "created_at_ms": tournament.created_at_ms,
        "request_key": request and request.key,
        "request_body": request and request.body,
    }


def _changing(tournament: Tournament) -> dict[str, Any]:
    return {
        "version": tournament.version,
        "status": tournament.status.value,
        "round": len(tournament.rounds),
        "player_count": len(tournament.field),
        "corrections": _plain(tournament.corrections),
        "starts_at_ms": tournament.starts_at_ms,
        "pair_from_ms": tournament.pair_from_ms,
        "ending": tournament.ending and tournament.ending.value,
        "ended_at_ms": tournament.ended_at_ms,
    }


def _save_entrants(connection: Connection, before: Tournament, after: Tournament) -> None:
    had, has = ({entrant.id: entrant for entrant in each.entrants} for each in (before, after))
    changed = [entrant for entrant in after.entrants if had.get(entrant.id) != entrant]
    stale = (had.keys() - has.keys()) | (had.keys() & {entrant.id for entrant in changed})
    if stale:
        own = delete(entrants).filter_by(tournament_id=after.id)
        connection.execute(own.where(entrants.c.id.in_(stale)))
    rows = [
        {
            "tournament_id": after.id,
            "id": entrant.id,
            "seed": entrant.seed,
            "level": entrant.level,
            "computer_name": entrant.player.name if entrant.level else None,
            "rating": entrant.rating,
            "state": entrant.state.value,
        }
        for entrant in changed
    ]
    if rows:
        connection.execute(insert(entrants), rows)


def _save_rounds(connection: Connection, before: Tournament, after: Tournament) -> None:
    for number, pairings in enumerate(after.rounds, start=1):
        if number > len(before.rounds) or before.rounds[number - 1] is not pairings:
            key = {"tournament_id": after.id, "round": number}
            values = {"version": after.version, "pairings": _plain(pairings)}
            row = upsert(connection, tournament_rounds).values(key | values)
            connection.execute(row.on_conflict_do_update(index_elements=list(key), set_=values))


def _naming(tournament: Tournament, entrant_id: str) -> dict[str, object]:
    return {"its_tournament": tournament.id, "its_id": entrant_id}


def _plain(values: Iterable[object]) -> list[object]:
    """Named tuples as lists. This is a stored format: only add fields, with defaults."""
    return [_plain(value) if isinstance(value, tuple) else value for value in values]


def _result_of(data: list[Any] | None) -> Result | None:
    return Result(Outcome(data[0]), data[1], data[2], tuple(data[3])) if data else None


def _pairing_of(data: list[Any]) -> Pairing:
    board, player_ids, game_id, result, *rest = data
    return Pairing(board, tuple(player_ids), game_id, _result_of(result), *rest)


def _correction_of(data: list[Any]) -> Correction:
    kind, at_ms, number, player_ids, seconds, *results = data
    return Correction(
        CorrectionKind(kind), at_ms, number, tuple(player_ids), seconds, *map(_result_of, results)
    )
