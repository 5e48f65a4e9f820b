"""Backups and copies. Both read one consistent moment, and may run beside live replicas."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Table, delete, func, insert, select
from sqlalchemy.exc import DBAPIError

from game_svc.storage import schema
from game_svc.storage.database import cause_of
from game_svc.storage.engines import (
    describe,
    is_postgresql,
    lift_limits,
    open_engine,
    open_snapshot_engine,
    sqlite_path,
    sqlite_url,
)
from game_svc.storage.migrate import FORMAT, migrate, stored_format
from letterhall.runtime.errors import StartupError

ROWS_AT_ONCE = 2000


def backup(source: URL, file: Path) -> int:
    """Write either kind of database to a new SQLite file. Returns how many games it holds."""
    if file.exists():
        raise StartupError(f"{file} exists. Choose a new file, so that no backup is lost.")
    if not file.parent.is_dir():
        raise StartupError(f"There is no folder {file.parent}.")
    # The file gets its name only once it is whole.
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".backup-") as folder:
        partial = Path(folder, file.name)
        games = copy(source, sqlite_url(partial))
        with closing(sqlite3.connect(partial)) as one_file:
            one_file.execute("PRAGMA journal_mode = DELETE")
        partial.rename(file)
    return games


def copy(source: URL, target: URL) -> int:
    """Copy every row into an empty database, wholly or not at all. Returns the games copied."""
    with _snapshot(source) as reading:
        migrate(target)
        with transaction(target) as writing:
            lift_limits(writing)
            if _count(writing, schema.players) or _count(writing, schema.games):
                raise StartupError(f"{describe(target)} is in use. Copy into an empty database.")
            for table in schema.metadata.sorted_tables:
                writing.execute(delete(table))  # Even an empty hall has a heartbeat.
                for rows in _batches(reading, source, table):
                    writing.execute(insert(table), rows)
            if is_postgresql(writing):
                writing.exec_driver_sql("ANALYZE")
            return _count(writing, schema.games)


@contextmanager
def transaction(url: URL) -> Iterator[Connection]:
    """For an operator's command: the database must be there, and any trouble is one line."""
    _require_file(url)
    engine = open_engine(url)
    try:
        with _explained(url), engine.begin() as connection:
            _require_current(connection)
            yield connection
    finally:
        engine.dispose()


@contextmanager
def _snapshot(url: URL) -> Iterator[Connection]:
    """Reads without locking writers out, and changes nothing: a backup may be read-only."""
    _require_file(url)
    engine = open_snapshot_engine(url)
    try:
        with _explained(url), engine.connect() as connection:
            lift_limits(connection)
            if not is_postgresql(connection):
                connection.exec_driver_sql("BEGIN")
            _require_current(connection)
            yield connection
    finally:
        engine.dispose()


def _batches(reading: Connection, url: URL, table: Table) -> Iterator[list[dict[str, object]]]:
    with _explained(url):
        result = reading.execute(select(table).execution_options(yield_per=ROWS_AT_ONCE))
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


def _require_current(connection: Connection) -> None:
    name = describe(connection.engine.url)
    if not (found := stored_format(connection)):
        raise StartupError(f"{name} is not a Letterhall database.")
    if found < FORMAT:
        raise StartupError(f"{name} has format {found}. Run the game service on it to upgrade it.")


def _count(connection: Connection, table: Table) -> int:
    return connection.scalar(select(func.count()).select_from(table)) or 0
