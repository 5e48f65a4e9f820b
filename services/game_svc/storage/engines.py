"""Connecting to SQLite or PostgreSQL, each set up so that a commit is durable."""

import sqlite3
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError

from letterhall.runtime.errors import StartupError

SQLITE_FILE = "letterhall.db"
# Without `fullfsync`, macOS leaves a commit in the drive's cache.
SQLITE_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON", "foreign_keys = ON")
POSTGRESQL_SETTINGS = {
    # A replica that freezes inside a transaction loses its locks before others tire of waiting.
    "idle_in_transaction_session_timeout": "'2s'",
    "lock_timeout": "'4s'",
    "statement_timeout": "'10s'",
    # Every query is written to walk an index. Left free, the planner reads all players to name a
    # hundred, and takes longer to plan a query than to run it.
    "enable_seqscan": "off",
    "enable_hashjoin": "off",
    "enable_mergejoin": "off",
    "jit": "off",
    "plan_cache_mode": "force_generic_plan",
}
# A commit waits for the disk and for any synchronous standby, whatever the server's default.
# Only `remote_apply` promises more.
PIN_SYNCHRONOUS_COMMIT = (
    "SELECT set_config('synchronous_commit', 'on', false)"
    " WHERE current_setting('synchronous_commit') <> 'remote_apply'"
)
# Without these, a database host that vanishes holds a thread for a quarter of an hour.
LIBPQ_DEFAULTS = {
    "application_name": "letterhall",
    "client_encoding": "utf8",
    "connect_timeout": "3",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "tcp_user_timeout": "10000",
}


def database_url(given: str | None, data_dir: Path) -> URL:
    """The database that `--database-url` names, or else the SQLite file in the data folder."""
    if not given:
        return sqlite_url(data_dir / SQLITE_FILE)
    try:
        url = make_url(given)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    backend = url.get_backend_name()
    if backend in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg", query={**LIBPQ_DEFAULTS, **url.query})
    if backend == "sqlite" and url.database and url.database != ":memory:":
        return sqlite_url(Path(url.database))
    raise StartupError("A database URL is postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE.")


def sqlite_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path))


def sqlite_path(url: URL) -> Path | None:
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def describe(url: URL) -> str:
    """Names a database in a message, without its password."""
    return str(sqlite_path(url) or url.set(drivername="postgresql", query={}))


def open_engine(url: URL, *, connections: int = 1, transactions: bool = True) -> Engine:
    """Without `transactions`, each statement stands alone, which saves a read two round trips."""
    engine = create_engine(
        url,
        pool_size=connections,
        max_overflow=0,
        hide_parameters=True,
        **({} if transactions else {"isolation_level": "AUTOCOMMIT"}),
    )
    if sqlite_path(url) is None:
        event.listen(engine, "connect", _set_up_postgresql)
    else:
        event.listen(engine, "connect", _set_up_sqlite)
        if transactions:
            event.listen(engine, "begin", _begin_writing)
    return engine


def open_snapshot_engine(url: URL) -> Engine:
    """For reading a whole database as of one moment. It leaves a SQLite file's settings alone."""
    level = "AUTOCOMMIT" if sqlite_path(url) else "REPEATABLE READ"
    return create_engine(url, isolation_level=level, hide_parameters=True)


def is_postgresql(connection: Connection) -> bool:
    return connection.dialect.name == "postgresql"


def lift_limits(connection: Connection) -> None:
    """Let this transaction take its time over whole tables. A frozen one still loses its locks."""
    if is_postgresql(connection):
        lifted = dict.fromkeys(POSTGRESQL_SETTINGS, "DEFAULT") | {
            "lock_timeout": "0",
            "statement_timeout": "0",
            "idle_in_transaction_session_timeout": "'60s'",
        }
        connection.exec_driver_sql("; ".join(f"SET LOCAL {n} = {to}" for n, to in lifted.items()))


def upsert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that has the `on_conflict_` methods."""
    return postgresql.insert(table) if is_postgresql(connection) else sqlite.insert(table)


def _set_up_postgresql(driver: Any, _record: object) -> None:
    driver.execute("; ".join(f"SET {name} = {to}" for name, to in POSTGRESQL_SETTINGS.items()))
    driver.execute(PIN_SYNCHRONOUS_COMMIT)
    driver.commit()


def _set_up_sqlite(driver: sqlite3.Connection, _record: object) -> None:
    driver.isolation_level = None  # Left to itself, the driver begins only at the first write.
    for pragma in SQLITE_PRAGMAS:
        driver.execute(f"PRAGMA {pragma}")


def _begin_writing(connection: Connection) -> None:
    connection.connection.cursor().execute("BEGIN IMMEDIATE")
