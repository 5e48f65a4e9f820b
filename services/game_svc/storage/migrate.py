"""Brings a database to the current format. Any number of replicas may try at once."""

import sqlite3
import time
from pathlib import Path

from sqlalchemy import URL, Connection, func, inspect, select, text
from sqlalchemy.exc import DBAPIError

from game_svc.storage.database import cause_of
from game_svc.storage.engines import describe, is_postgresql, lift_limits, open_engine, sqlite_path
from letterhall.runtime.errors import StartupError
from letterhall.runtime.logs import log

# The last revision in migrations/versions.
FORMAT = 2
MIGRATIONS = Path(__file__).with_name("migrations")
ADVISORY_LOCK = 0x4C48_0001
RETRY_SECONDS = 0.5
# Signs of trouble that waiting may cure. A failed connection has no error code to go by.
PASSING = ("refused", "timeout", "database system is", "closed", "resolve", "terminat", "locked")


def migrate(url: URL, patience_seconds: float = 0) -> None:
    """Create or upgrade the tables, wholly or not at all. The database may still be starting."""
    give_up_at = time.monotonic() + patience_seconds
    while True:
        try:
            return _migrate(url)
        except (DBAPIError, sqlite3.Error) as error:
            cause = cause_of(error)
            if time.monotonic() >= give_up_at or not any(sign in cause for sign in PASSING):
                raise StartupError(f"Cannot use {describe(url)}: {cause}") from None
            log.warning("waiting for the database", cause=cause)
            time.sleep(RETRY_SECONDS)


def _migrate(url: URL) -> None:
    if (path := sqlite_path(url)) and not path.exists():
        create_file(path)
    engine = open_engine(url)
    try:
        with engine.begin() as connection:
            bring_up_to_date(connection)
            _prove_writable(connection)
    finally:
        engine.dispose()


def create_file(path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)  # It will hold racks and password hashes.
    except OSError as error:
        raise StartupError(f"Cannot make {path}: {error.strerror}") from None


def bring_up_to_date(connection: Connection) -> None:
    lift_limits(connection)
    if is_postgresql(connection):
        connection.execute(select(func.pg_advisory_xact_lock(ADVISORY_LOCK)))
    if stored_format(connection) < FORMAT:
        upgrade(connection)


def _prove_writable(connection: Connection) -> None:
    """A read-only database opens as any other does, and would refuse only the first move."""
    try:
        connection.execute(text("UPDATE heartbeat SET id = id"))
    except DBAPIError as error:
        name = describe(connection.engine.url)
        raise StartupError(f"Cannot write to {name}: {cause_of(error)}") from None


def stored_format(connection: Connection) -> int:
    """0 for a database with no tables of ours. A later release's format is an error."""
    if not inspect(connection).has_table("alembic_version"):
        return 0
    found = connection.scalar(text("SELECT version_num FROM alembic_version")) or "0"
    if not found.isdecimal() or int(found) > FORMAT:
        raise StartupError(
            f"{describe(connection.engine.url)} has format {found}, "
            f"and this release of Letterhall reads formats up to {FORMAT}."
        )
    return int(found)


def upgrade(connection: Connection, to: str = "head") -> None:
    # Alembic is slow to import, and most starts have no need of it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, to)
