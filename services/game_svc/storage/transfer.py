"""Backups and copies. Both read one consistent moment, and may run beside live replicas."""

import os
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Column, Connection, Table, delete, func, insert, inspect, select
from sqlalchemy.exc import DBAPIError

from game_svc.storage import schema
from game_svc.storage.database import cause_of
from game_svc.storage.engines import (
    SQLITE_FILE,
    describe,
    is_postgresql,
    lift_limits,
    open_engine,
    open_snapshot_engine,
    sqlite_path,
    sqlite_url,
)
from game_svc.storage.migrate import (
    FORMAT,
    bring_up_to_date,
    create_file,
    migrate,
    stored_format,
    upgrade,
)
from letterhall.runtime.errors import StartupError

ROWS_AT_ONCE = 2000


def backup(source: URL, file: Path, finish: Callable[[Path], None] | None = None) -> int:
    """Write either kind of database to a new SQLite file. Returns how many games it holds.

    The file keeps the source's format, so that the release which wrote that can restore it.
    `finish` may add to the draft.
    """
    if file.exists():
        raise StartupError(f"{file} exists. Choose a new file, so that no backup is lost.")
    if not file.parent.is_dir():
        raise StartupError(f"There is no folder {file.parent}.")
    # The file gets its name only once it is whole.
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=f".{file.name[:50]}-") as folder:
        draft = Path(folder, SQLITE_FILE)
        with _snapshot(source) as snapshot:
            games = _copy_to_file(snapshot, draft)
        with _explained(sqlite_url(file)):
            with closing(sqlite3.connect(draft)) as one_file:
                one_file.execute("PRAGMA journal_mode = DELETE")
            if finish:
                finish(draft)
        draft.rename(file)
    flush_names(file.parent)
    return games


def flush_names(folder: Path) -> None:
    """So that what was renamed in the folder outlasts a power cut."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def copy(source: URL, target: URL, *, replace: bool = False) -> int:
    """Copy every row into an empty database, wholly or not at all. Returns the games copied.

    The target has the current format. An older source is upgraded on the way, and left as it is.
    """
    with _snapshot(source) as reading:
        if stored_format(reading) < FORMAT:
            with tempfile.TemporaryDirectory() as folder:
                _copy_to_file(reading, staged := Path(folder, SQLITE_FILE))
                migrate(sqlite_url(staged))
                return copy(sqlite_url(staged), target, replace=replace)
        migrate(target)
        with transaction(target) as writing:
            lift_limits(writing)
            if has_people(writing) and not replace:
                raise StartupError(f"{describe(target)} is in use. Copy into an empty database.")
            return _copy_rows(reading, writing)


@contextmanager
def transaction(url: URL) -> Iterator[Connection]:
    """For an operator's command: the database must be there, and any trouble is one line.

    An older database is upgraded in the same transaction, so a command that fails changes nothing.
    """
    _require_file(url)
    with _writing(url) as connection:
        if _format_of(connection) < FORMAT:
            bring_up_to_date(connection)
        yield connection


def _copy_to_file(reading: Connection, file: Path) -> int:
    create_file(file)
    with _writing(sqlite_url(file)) as writing:
        upgrade(writing, str(stored_format(reading)))
        return _copy_rows(reading, writing)


def _copy_rows(reading: Connection, writing: Connection) -> int:
    """Both have the same format, whose tables and columns are among today's."""
    stored = inspect(writing)
    tables = [table for table in schema.metadata.sorted_tables if stored.has_table(table.name)]
    for table in reversed(tables):
        writing.execute(delete(table))  # Even an empty hall has a heartbeat.
    for table in tables:
        columns = [table.c[column["name"]] for column in stored.get_columns(table.name)]
        for rows in _batches(reading, columns):
            writing.execute(insert(table), rows)
    if is_postgresql(writing):
        writing.exec_driver_sql("ANALYZE")
    return _count(writing, schema.games)


@contextmanager
def _writing(url: URL) -> Iterator[Connection]:
    engine = open_engine(url)
    try:
        with _explained(url), engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()


@contextmanager
def _snapshot(url: URL) -> Iterator[Connection]:
    with one_moment(url) as connection:
        _format_of(connection)
        yield connection


@contextmanager
def one_moment(url: URL) -> Iterator[Connection]:
    """Reads without locking writers out, and changes nothing: a backup may be read-only."""
    _require_file(url)
    engine = open_snapshot_engine(url)
    try:
        with _explained(url), engine.connect() as connection:
            lift_limits(connection)
            if not is_postgresql(connection):
                connection.exec_driver_sql("BEGIN")
            yield connection
    finally:
        engine.dispose()


def _batches(reading: Connection, columns: list[Column[Any]]) -> Iterator[list[dict[str, object]]]:
    with _explained(reading.engine.url):
        result = reading.execute(select(*columns).execution_options(yield_per=ROWS_AT_ONCE))
        for rows in result.mappings().partitions():
            yield [dict(row) for row in rows]


@contextmanager
def _explained(url: URL) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        raise StartupError(f"Cannot use {describe(url)}: {cause_of(error)}") from None


def _require_file(url: URL) -> None:
    if (path := sqlite_path(url)) and not path.is_file():
        raise StartupError(f"There is no database at {path}.")


def _format_of(connection: Connection) -> int:
    if not (found := stored_format(connection)):
        raise StartupError(f"{describe(connection.engine.url)} is not a Letterhall database.")
    return found


def has_people(connection: Connection) -> bool:
    return bool(_count(connection, schema.players) or _count(connection, schema.games))


def _count(connection: Connection, table: Table) -> int:
    return connection.scalar(select(func.count()).select_from(table)) or 0
