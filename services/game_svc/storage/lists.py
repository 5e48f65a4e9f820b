"""Lists of games. Each walks one index, so its cost does not grow with the games stored."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import orjson
from sqlalchemy import BigInteger, Connection, Select, Text, bindparam, func, select, tuple_

from game_svc.model.table import Kind, PoolPlace, Table
from game_svc.storage.loading import TABLE_ROWS, load_chat, table_of
from game_svc.storage.schema import PUBLIC_RESULT, ShownTo, games, seats

LOBBY_SIZE = 50
MAX_UNFINISHED = 500
# Where a list of results starts: after every time, and so before every game.
NEWEST = (2**62, "")


@dataclass(frozen=True, slots=True)
class Listing:
    """A table without its game, and what was noted of that game when it was stored."""

    table: Table
    status: str
    standing: dict[str, Any] | None
    ended_at_ms: int | None


def _rows_of(ids: Select[Any], *order: Any) -> Select[Any]:
    chosen = games.c.id.in_(ids.correlate(None))
    return TABLE_ROWS.where(chosen).order_by(*order, games.c.id.desc(), seats.c.seat)


def _listed(status: str, *conditions: Any) -> Select[Any]:
    ids = select(games.c.id).filter_by(status=status, listed=True).where(*conditions)
    newest_first = games.c.created_at_ms.desc()
    return _rows_of(ids.order_by(newest_first).limit(LOBBY_SIZE), newest_first)


# Counted for each table, where EXISTS would let PostgreSQL begin from every seat without a player.
_FREE_SEATS = select(func.count()).where(
    seats.c.game_id == games.c.id, seats.c.kind == Kind.OPEN.value, seats.c.player_id.is_(None)
)
_OPEN_TABLES = _listed("waiting", _FREE_SEATS.correlate(games).scalar_subquery() > 0)
_GAMES_TO_WATCH = _listed("playing")

_OWN = select(seats.c.game_id).where(seats.c.player_id == bindparam("player"))
_UNFINISHED_IDS = _OWN.where(seats.c.ended_at_ms.is_(None))
_UNFINISHED = _rows_of(_UNFINISHED_IDS.limit(MAX_UNFINISHED))
_SEAT_COUNT = _UNFINISHED_IDS.filter_by(kind=bindparam("kind")).with_only_columns(func.count())
_RESULT_IDS = (
    _OWN.where(
        tuple_(seats.c.ended_at_ms, seats.c.game_id)
        < tuple_(bindparam("at", type_=BigInteger), bindparam("id", type_=Text)),
    )
    .order_by(seats.c.ended_at_ms.desc(), seats.c.game_id.desc())
    .limit(bindparam("most"))
)
_OWN_RESULTS, _PUBLIC_RESULTS = (
    _rows_of(_RESULT_IDS.where(is_shown), seats.c.ended_at_ms.desc())
    for is_shown in (seats.c.shown_to >= ShownTo.PLAYER.value, PUBLIC_RESULT)
)


def find_pool(connection: Connection, like: Table, player_id: str) -> tuple[list[Table], PoolPlace]:
    """Waiting tables like this one that are for all comers, and the place for another.

    The place is read first, so a table that is made too late to be found here has taken it.
    """
    size, options = len(like.seats), like.options.to_json()
    pool = f"{like.rules.name} {size} {orjson.dumps(options).decode()}"
    numbers = select(func.max(games.c.pool_number)).filter_by(pool=pool)
    last = connection.scalar(numbers.where(games.c.pool_number.is_not(None)))

    def seats_where(*conditions: Any) -> Any:
        counted = select(func.count()).where(seats.c.game_id == games.c.id, *conditions)
        return counted.correlate(games).scalar_subquery()

    is_free = (seats.c.kind == Kind.OPEN.value) & seats.c.player_id.is_(None)
    is_person = seats.c.kind == Kind.PERSON.value
    alike = (
        select(games.c.id)
        .filter_by(status="waiting", listed=True, rules=like.rules.name, options=options)
        .where(games.c.rematch_of.is_(None), games.c.tournament_id.is_(None))
        .where(seats_where() == size, seats_where(is_free | is_person) == size)
        .where(seats_where(is_free | (seats.c.player_id == player_id)) > 0)
    )
    oldest = _rows_of(alike.order_by(games.c.created_at_ms).limit(LOBBY_SIZE))
    tables = [_with_chat(connection, each).table for each in _listings(connection, oldest)]
    return tables, PoolPlace(pool, (last or 0) + 1)


def list_lobby(connection: Connection) -> tuple[list[Listing], list[Listing]]:
    """Tables to join, and games to watch."""
    return _listings(connection, _OPEN_TABLES), _listings(connection, _GAMES_TO_WATCH)


def list_running(connection: Connection, before: tuple[int, str], most: int) -> list[Listing]:
    """Waiting tables and games in play, listed or not, newest first."""
    newest_first = games.c.created_at_ms.desc()
    ids = select(games.c.id).where(
        games.c.status.in_(["waiting", "playing"]),
        tuple_(games.c.created_at_ms, games.c.id) < before,
    )
    page = ids.order_by(newest_first, games.c.id.desc()).limit(most)
    return _listings(connection, _rows_of(page, newest_first))


def list_own_games(connection: Connection, player_id: str, results: int) -> list[Listing]:
    """Unfinished games and invitations, then the latest results. Only unread chat is loaded."""
    unfinished = _listings(connection, _UNFINISHED, player=player_id)
    ended = list_results(connection, player_id, NEWEST, results)
    # A game that ended between the two queries is in both.
    ended_ids = {listing.table.id for listing in ended}
    listings = [listing for listing in unfinished if listing.table.id not in ended_ids] + ended
    return [
        _with_chat(connection, listing) if player_id in listing.table.chat_read_to else listing
        for listing in listings
    ]


def list_results(
    connection: Connection,
    player_id: str,
    before: tuple[int, str],
    most: int,
    *,
    public: bool = False,
) -> list[Listing]:
    """Games that were played, latest first, from just before a time and game id."""
    (at, game_id), query = before, _PUBLIC_RESULTS if public else _OWN_RESULTS
    return _listings(connection, query, player=player_id, at=at, id=game_id, most=most)


def list_unfinished_ids(connection: Connection, player_id: str) -> list[str]:
    return list(connection.scalars(_UNFINISHED_IDS, {"player": player_id}))


def list_shared_tables(connection: Connection, player_id: str, other_id: str) -> list[str]:
    """The unfinished tables where both are seated or invited."""
    own = set(list_unfinished_ids(connection, player_id))
    return [game_id for game_id in list_unfinished_ids(connection, other_id) if game_id in own]


def count_seats(connection: Connection, player_id: str, kind: Kind) -> int:
    """Seats at unfinished tables: those that the player holds, or open ones kept for them."""
    return connection.scalar(_SEAT_COUNT, {"player": player_id, "kind": kind.value}) or 0


def count_playing(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(games.c.status == "playing")) or 0


def _with_chat(connection: Connection, listing: Listing) -> Listing:
    return replace(listing, table=replace(listing.table, chat=load_chat(connection, listing.table)))


def _listings(connection: Connection, query: Select[Any], **values: object) -> list[Listing]:
    by_game = groupby(connection.execute(query, values).all(), lambda row: row.id)
    return [
        Listing(table_of(rows), rows[0].status, rows[0].standing, rows[0].ended_at_ms)
        for rows in (list(group) for _, group in by_game)
    ]
