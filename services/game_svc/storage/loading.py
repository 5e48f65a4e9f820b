"""Reads a table back."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import reduce

from sqlalchemy import Connection, and_, bindparam, select

from game_svc.model import glicko
from game_svc.model.requests import Request
from game_svc.model.table import (
    CHAT_LINES,
    ChatLine,
    Closure,
    Fixture,
    Kind,
    Notice,
    PoolPlace,
    Rematch,
    Seat,
    Table,
    WhyClosed,
)
from game_svc.storage.players import PLAYER_COLUMNS, player_of
from game_svc.storage.schema import AnyRow, chat, games, journal, players, ratings, seats
from letterhall.rules import Game, Options, event_from_json, replay, rule_set
from letterhall.runtime.errors import ServiceError
from letterhall.sentences import say

# A row for each seat. One statement reads a game with its seats, so the two always agree.
TABLE_ROWS = select(
    *(column for column in games.c if not column.name.startswith(("due_", "leased_"))),
    *seats.c["kind", "level", "host", "ready", "rating", "rating_change", "ended_at_ms"],
    *seats.c["local_name", "matched"],
    *PLAYER_COLUMNS,
    ratings.c.rating.label("current_rating"),
).select_from(
    games.join(seats)
    .outerjoin(players)
    .outerjoin(ratings, and_(ratings.c.player_id == players.c.id, ratings.c.rules == games.c.rules))
)

_TABLE = TABLE_ROWS.where(games.c.id == bindparam("id")).order_by(seats.c.seat)
_EVENTS = (
    select(journal.c.events)
    .where(journal.c.game_id == bindparam("id"))
    .where(journal.c.version > bindparam("after"), journal.c.version <= bindparam("version"))
    .order_by(journal.c.version)
)
_CHAT = (
    select(chat.c.version, chat.c.text, chat.c.sent_at_ms, *PLAYER_COLUMNS)
    .join_from(chat, players)
    .where(chat.c.game_id == bindparam("id"), chat.c.version <= bindparam("version"))
    .order_by(chat.c.version.desc())
    .limit(CHAT_LINES)
)
_REQUEST = select(journal.c.game_id, journal.c.request_body).where(
    journal.c.request_key == bindparam("key")
)


def load_table(connection: Connection, game_id: str, known: Table | None) -> Table | None:
    """Given an earlier version as `known`, only the events since then are read and replayed."""
    rows = connection.execute(_TABLE, {"id": game_id}).all()
    if not rows:
        return None
    table = table_of(rows)
    if known and known.version > table.version:
        known = None  # The database has been put back to an earlier state.
    return replace(
        table,
        game=_load_game(connection, table, known) if rows[0].standing else None,
        chat=load_chat(connection, table) if rows[0].has_chat else (),
        rematch=_load_rematch(connection, table.rematch_id) if table.rematch_id else None,
    )


def load_tables(connection: Connection, known: dict[str, Table | None]) -> list[Table]:
    loaded = (load_table(connection, game_id, table) for game_id, table in known.items())
    return [table for table in loaded if table]


def find_request(connection: Connection, request: Request) -> str | None:
    """The game in which this request was carried out, if it was."""
    row = connection.execute(_REQUEST, {"key": request.key}).first()
    check_repeat(request, row)
    return row.game_id if row else None


def check_repeat(request: Request, earlier: AnyRow | None) -> None:
    if earlier and earlier.request_body != request.body:
        raise ServiceError("request_reused", say("That `request_id` was used for another request."))


def find_versions(connection: Connection, game_ids: Collection[str]) -> dict[str, int]:
    query = select(games.c.id, games.c.version).where(games.c.id.in_(game_ids))
    return {row.id: row.version for row in connection.execute(query)}


def table_of(rows: Sequence[AnyRow]) -> Table:
    """The table that some `TABLE_ROWS` describe, without its game or chat."""
    row = rows[0]
    options = Options.from_json(row.options)
    return Table(
        id=row.id,
        rules=rule_set(row.rules),
        options=options,
        seats=tuple(_seat_of(seat, options.rated) for seat in rows),
        created_at_ms=row.created_at_ms,
        updated_at_ms=row.updated_at_ms,
        version=row.version,
        draws_lots=row.draws_lots,
        words_hash=row.words_hash,
        closed=row.status == "abandoned" and row.standing is None,
        closure=Closure(WhyClosed(row.closure[0]), row.closure[1]) if row.closure else None,
        rematch_id=row.rematch_id,
        rematch_of=row.rematch_of,
        pool_place=PoolPlace(row.pool, row.pool_number) if row.pool else None,
        fixture=Fixture(row.tournament_id, *row.fixture) if row.fixture else None,
        chat_hidden_to=row.chat_hidden_to or {},
        chat_read_to=row.chat_read_to or {},
        notices=frozenset(map(Notice, row.notices)),
        computer_is_preparing=bool(row.computer_is_preparing),
    )


def _seat_of(row: AnyRow, rated: bool) -> Seat:
    kind, rating = Kind(row.kind), row.rating
    if rated and kind is Kind.PERSON and row.ended_at_ms is None:
        rating = round(glicko.START if row.current_rating is None else row.current_rating)
    player = player_of(row) if row.player_id else None
    return Seat(
        kind,
        player,
        row.level,
        row.host,
        row.ready,
        rating,
        row.rating_change,
        row.local_name,
        bool(row.matched),
    )


def _load_game(connection: Connection, table: Table, known: Table | None) -> Game:
    if known and known.game and known.version == table.version:
        return known.game
    span = {"id": table.id, "after": known.version if known else 0, "version": table.version}
    events = [event_from_json(e) for stored in connection.scalars(_EVENTS, span) for e in stored]
    return reduce(Game.then, events, known.game) if known and known.game else replay(events)


def _load_rematch(connection: Connection, game_id: str) -> Rematch | None:
    rows = connection.execute(_TABLE, {"id": game_id}).all()
    return table_of(rows).as_rematch(begun=rows[0].standing is not None) if rows else None


def load_chat(connection: Connection, table: Table) -> tuple[ChatLine, ...]:
    rows = reversed(connection.execute(_CHAT, {"id": table.id, "version": table.version}).all())
    return tuple(ChatLine(row.version, player_of(row), row.text, row.sent_at_ms) for row in rows)
