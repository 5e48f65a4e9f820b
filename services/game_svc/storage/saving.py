"""Stores a change to a table, and all that follows from it, in one transaction.

Each change is a compare-and-set on the game's version. That is the only lock on a game.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from itertools import compress
from typing import Any

from sqlalchemy import Connection, Update, bindparam, delete, exists, func, insert, update

from game_svc.model.admin_act import AdminAct
from game_svc.model.job import LEASE_MS, Job
from game_svc.model.requests import Request
from game_svc.model.table import Table, Work
from game_svc.storage.admin_log import log_act
from game_svc.storage.database import Conflict
from game_svc.storage.engines import is_postgresql
from game_svc.storage.jobs import schedule
from game_svc.storage.loading import load_table
from game_svc.storage.players import hold_players
from game_svc.storage.ratings import rate_game
from game_svc.storage.schema import ShownTo, chat, games, journal, seats, sessions
from game_svc.storage.signals import GAME_CHANNEL, SEATED_CHANNEL, signal, signal_player
from game_svc.storage.voiding import lock_results, take_back
from letterhall.rules import event_to_json

_ADD_TO_JOURNAL = insert(journal)


@dataclass(frozen=True, slots=True)
class Change:
    before: Table | None
    after: Table
    request: Request | None = None
    # If set, the change is stored only if this session has not ended.
    token_hash: str | None = None
    # The change is stored only if none of these players has been deleted or banned.
    for_players: frozenset[str] = frozenset()
    jobs: tuple[Job, ...] = ()
    # For the log, if an administrator made the change.
    act: AdminAct | None = None

    @property
    def locks_only_its_game(self) -> bool:
        """Then it can share a transaction: it either fails its compare-and-set or is stored."""
        before, after = self.before, self.after
        ends_rated_game = after.options.rated and after.is_over
        locks_more = self.for_players or ends_rated_game or self.voids_a_result
        return bool(before and before.game and not locks_more)

    @property
    def voids_a_result(self) -> bool:
        return bool(self.before and self.before.status == "finished" != self.after.status)


def save_tables(connection: Connection, *changes: Change) -> list[Table]:
    """Returns the tables as stored. Raises `Conflict` if another change came first."""
    saved = [_save(connection, change) for change in changes]
    _add_to_journal(connection, changes)
    return saved


def save_each(connection: Connection, *changes: Change) -> list[Table | None]:
    """For changes that lock only their games. None stands for one that came too late."""

    def attempt(change: Change) -> Table | None:
        try:
            return _save(connection, change)
        except Conflict:
            return None

    saved = [attempt(change) for change in changes]
    _add_to_journal(connection, compress(changes, saved))
    return saved


def delete_table(connection: Connection, table: Table) -> None:
    connection.execute(delete(games).filter_by(id=table.id, version=table.version))


def delete_chat_line(connection: Connection, game_id: str, line_id: int) -> str | None:
    """Returns its author's id, if it was there. The game gets a new version."""
    newer = update(games).filter_by(id=game_id).values(version=games.c.version + 1)
    version = connection.scalar(newer.returning(games.c.version))
    signal(connection, GAME_CHANNEL, f"{game_id} {version}")
    line = delete(chat).filter_by(game_id=game_id, version=line_id)
    author_id: str | None = connection.scalar(line.returning(chat.c.player_id))
    return author_id


def _save(connection: Connection, change: Change) -> Table:
    before, after = change.before, change.after
    if voids := change.voids_a_result:
        lock_results(connection, after.player_ids)
    if change.for_players:
        hold_players(connection, change.for_players)
    if before is None:
        connection.execute(insert(games), _fixed(after) | _seldom(after) | _always(after))
        before = replace(after, seats=())
    else:
        _compare_and_set(connection, before, after, change.token_hash)
    schedule(connection, *change.jobs)
    if change.act:
        log_act(connection, change.act)

    key = {"game_id": after.id, "version": after.version}
    if after.chat and (line := after.chat[-1]).version == after.version:
        said = {"player_id": line.player.id, "text": line.text, "sent_at_ms": line.sent_at_ms}
        connection.execute(insert(chat), key | said)

    reseated, ended = after.seats != before.seats, after.is_over and not before.is_over
    if reseated:
        _save_seats(connection, before, after)
    if ended:
        _save_ending(connection, after)
    if voids:
        take_back(connection, after.id, after.rules.name)
    rerated = reseated or ended or voids or not after.game
    if (after.options.rated or before.options.rated) and rerated:
        return load_table(connection, after.id, after) or after  # For the seats' ratings.
    return after


def _add_to_journal(connection: Connection, changes: Iterable[Change]) -> None:
    rows = []
    for change in changes:
        before, after, request = change.before, change.after, change.request
        known_events = len(before.game.events) if before and before.game else 0
        events = after.game.events[known_events:] if after.game else ()
        if events or request:
            rows.append(
                {
                    "game_id": after.id,
                    "version": after.version,
                    "events": [event_to_json(event) for event in events],
                    "request_key": request and request.key,
                    "request_body": request and request.body,
                }
            )
    if rows:
        connection.execute(_ADD_TO_JOURNAL, rows)


def _compare_and_set(
    connection: Connection, before: Table, after: Table, token_hash: str | None
) -> None:
    values = _always(after) | {"game": before.id, "expected": before.version}
    if (seldom := _seldom(after)) != _seldom(before):
        values |= seldom
    if token_hash:
        values["session"] = token_hash
    if signals := is_postgresql(connection):
        values["signal"] = f"{after.id} {after.version}"
    result = connection.execute(_update(bool(token_hash), signals), values)
    if not (result.first() if signals else result.rowcount):
        raise Conflict


@cache
def _update(checks_session: bool, signals: bool) -> Update:
    """The session's check and the signal to other replicas cost no statement of their own."""
    statement = update(games).where(
        games.c.id == bindparam("game"), games.c.version == bindparam("expected")
    )
    if checks_session:
        statement = statement.where(exists().where(sessions.c.token_hash == bindparam("session")))
    if signals:
        return statement.returning(func.pg_notify(GAME_CHANNEL, bindparam("signal")))
    return statement


def _fixed(table: Table) -> dict[str, Any]:
    return {
        "id": table.id,
        "rules": table.rules.name,
        "draws_lots": table.draws_lots,
        "created_at_ms": table.created_at_ms,
        "rematch_of": table.rematch_of,
        "tournament_id": table.fixture and table.fixture.tournament_id,
        "pool": table.pool_place and table.pool_place.pool,
        "pool_number": table.pool_place and table.pool_place.number,
    }


def _seldom(table: Table) -> dict[str, Any]:
    """The columns that few moves change. Setting them anyway would rewrite an index."""
    return {
        "options": table.options.to_json(),
        "words_hash": table.words_hash,
        "status": table.status,
        "listed": table.options.listed,
        "rematch_id": table.rematch_id,
        "notices": sorted(table.notices),
        "closure": table.closure and list(table.closure),
        "fixture": table.fixture and table.fixture[1:],
        "computer_is_preparing": table.computer_is_preparing,
        "has_chat": bool(table.chat),
        "chat_hidden_to": table.chat_hidden_to or None,
        "chat_read_to": table.chat_read_to or None,
    }


def _always(table: Table) -> dict[str, Any]:
    due, now = table.due, table.updated_at_ms
    # The replica that stores a move starts on the computer's reply itself, so it takes the lease.
    leased = due and due.work is Work.COMPUTER and due.at_ms <= now
    return {
        "version": table.version,
        "standing": table.standing,
        "updated_at_ms": now,
        "due_work": due and due.work.value,
        "due_at_ms": due and due.at_ms,
        "leased_until_ms": now + LEASE_MS if leased else 0,
    }


def _save_seats(connection: Connection, before: Table, after: Table) -> None:
    if before.seats:
        connection.execute(delete(seats).filter_by(game_id=after.id))
    rows = [
        {
            "game_id": after.id,
            "seat": number,
            "kind": seat.kind.value,
            "player_id": seat.player and seat.player.id,
            "level": seat.level,
            "host": seat.host,
            "ready": seat.ready,
            "local_name": seat.local_name,
            "matched": seat.matched,
        }
        for number, seat in enumerate(after.seats)
    ]
    connection.execute(insert(seats), rows)
    for newcomer in after.player_ids - before.player_ids:
        signal_player(connection, newcomer, SEATED_CHANNEL)


def _save_ending(connection: Connection, table: Table) -> None:
    now, is_public = table.updated_at_ms, table.options.listed or table.options.rated
    shown_to = ShownTo.NOBODY if table.closed else ShownTo.ALL if is_public else ShownTo.PLAYER
    all_seats = update(seats).filter_by(game_id=table.id)
    connection.execute(all_seats.values(ended_at_ms=now, shown_to=shown_to.value))
    if places := table.rated_places:
        rate_game(connection, table.id, table.rules.name, places, now)
