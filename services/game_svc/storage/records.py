"""Players' records: running totals, to which each ended seat is added once.

A seat is marked as counted in the transaction that adds it, so neither a crash nor a second replica
can count it twice. The totals come out the same in whatever order the games are added.
"""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Insert,
    Table,
    bindparam,
    case,
    exists,
    select,
    tuple_,
    update,
)
from sqlalchemy.dialects import postgresql, sqlite

from game_svc.model.results import Performance, PlayersResult
from game_svc.storage.engines import is_postgresql
from game_svc.storage.schema import (
    PUBLIC_RESULT,
    UNCOUNTED,
    AnyRow,
    opponents,
    players,
    records,
    seats,
)
from letterhall.rules import LETTERPRESS
from letterhall.v1 import players_pb2 as pb

_UNCOUNTED = select(seats.c.game_id).where(UNCOUNTED).limit(bindparam("most"))
_IN_INDEX_ORDER = _UNCOUNTED.order_by(seats.c.player_id, seats.c.ended_at_ms)
_LATEST_OF_PLAYER = _UNCOUNTED.where(seats.c.player_id == bindparam("player")).order_by(
    seats.c.ended_at_ms.desc()
)


def _is_public(game_id: ColumnElement[str]) -> ColumnElement[bool]:
    return exists().where(seats.c.game_id == game_id, PUBLIC_RESULT)


_RECORDS = (
    select(
        records,
        _is_public(records.c.game_id).label("game_is_public"),
        _is_public(records.c.word_game_id).label("word_is_public"),
    )
    .where(records.c.player_id == bindparam("player"))
    .order_by(records.c.rules)
)


def find_uncounted(
    connection: Connection, player_id: str | None, most: int, but_for: Collection[str]
) -> list[str]:
    """The game of each ended seat that is yet to be counted: anyone's, or one player's latest."""
    query = _LATEST_OF_PLAYER if player_id else _IN_INDEX_ORDER
    if but_for:
        query = query.where(seats.c.game_id.not_in(but_for))
    return list(connection.scalars(query, {"player": player_id, "most": most}))


def count_results(
    connection: Connection, game_ids: Collection[str], results: Sequence[PlayersResult]
) -> None:
    """Mark these ended games as counted, and add those of their results that were not yet.

    Players, seats, records and opponents are locked in that order, and each sorted by key, so two
    of these never deadlock. Holding the players keeps them from being erased meanwhile.
    """
    named = players.c.id.in_({result.player_id for result in results}) & ~players.c.deleted
    holding = select(players.c.id).where(named).order_by(players.c.id).with_for_update(read=True)
    kept = set(connection.scalars(holding))
    chosen = (seats.c.game_id.in_(game_ids), seats.c.counted.is_(None))
    claiming = select(*seats.c["player_id", "game_id", "ended_at_ms"]).where(*chosen)
    claimed = connection.execute(claiming.order_by(*seats.primary_key).with_for_update())
    ended_at = {(row.player_id, row.game_id): row.ended_at_ms for row in claimed}
    connection.execute(update(seats).where(*chosen).values(counted=True))

    own_rows, pair_rows = [], []
    for result in results:
        at_ms = ended_at.get((result.player_id, result.game_id))
        if at_ms is None or result.player_id not in kept:
            continue
        if result.performance:
            own_rows.append(_record_row(result, result.performance, at_ms))
        last = {"player_id": result.player_id, "last_game_id": result.game_id, "last_at_ms": at_ms}
        pair_rows += [
            last | {"other_id": other_id} | verdict._asdict()
            for other_id, verdict in result.against.items()
            if other_id in kept
        ]
    for table, rows in ((records, own_rows), (opponents, pair_rows)):
        if rows:
            rows.sort(key=lambda row: [row[column.name] for column in table.primary_key])
            connection.execute(_adding_to(table, is_postgresql(connection)), rows)


def list_records(connection: Connection, player_id: str, *, public: bool) -> list[pb.GameRecord]:
    """If `public`, a game's id is given only if it was listed or rated."""
    return [_record_of(row, public) for row in connection.execute(_RECORDS, {"player": player_id})]


def _record_row(result: PlayersResult, performance: Performance, at_ms: int) -> dict[str, Any]:
    has_word = performance.word is not None
    return performance.verdict._asdict() | {
        "player_id": result.player_id,
        "rules": result.rules,
        "points": performance.score,
        "bingos": performance.bingos,
        "game_score": performance.score,
        "game_id": result.game_id,
        "game_at_ms": at_ms,
        "word": performance.word,
        "word_score": performance.word_score,
        "word_game_id": result.game_id if has_word else None,
        "word_at_ms": at_ms if has_word else None,
    }


@cache
def _adding_to(table: Table, on_postgresql: bool) -> Insert:
    row = postgresql.insert(table) if on_postgresql else sqlite.insert(table)
    old, new = table.c, row.excluded

    def summed(*names: str) -> dict[str, Any]:
        return {name: old[name] + new[name] for name in ("wins", "losses", "draws", *names)}

    def taken_if(condition: ColumnElement[bool], *names: str) -> dict[str, Any]:
        return {name: case((condition, new[name]), else_=old[name]) for name in names}

    def beats(score: str, at_ms: str) -> ColumnElement[bool]:
        """Of equal scores, the earlier keeps the record."""
        is_better = tuple_(new[score], old[at_ms]) > tuple_(old[score], new[at_ms])
        return old[score].is_(None) | is_better

    if table is opponents:
        changes = summed() | taken_if(
            new.last_at_ms >= old.last_at_ms, "last_game_id", "last_at_ms"
        )
    else:
        game = ("game_score", "game_at_ms", "game_id")
        word = ("word_score", "word_at_ms", "word_game_id", "word")
        changes = summed("points", "bingos")
        changes |= taken_if(beats(*game[:2]), *game) | taken_if(beats(*word[:2]), *word)
    return row.on_conflict_do_update(index_elements=table.primary_key, set_=changes)


def _record_of(row: AnyRow, public: bool) -> pb.GameRecord:
    games = row.wins + row.losses + row.draws
    best_word = pb.BestScore(
        score=row.word_score,
        at_ms=row.word_at_ms,
        game_id=row.word_game_id if row.word_is_public or not public else None,
        word=row.word,
    )
    return pb.GameRecord(
        rules=row.rules,
        games=games,
        wins=row.wins,
        losses=row.losses,
        draws=row.draws,
        average_score=round(row.points / games, 1),
        best_game=pb.BestScore(
            score=row.game_score,
            at_ms=row.game_at_ms,
            game_id=row.game_id if row.game_is_public or not public else None,
        ),
        best_word=best_word if row.word else None,
        bingos=None if row.rules == LETTERPRESS.name else row.bingos,
    )
