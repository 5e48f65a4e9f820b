"""Whether a restore would overwrite something. Asking neither makes nor upgrades a database."""

import sqlite3
from contextlib import closing

from sqlalchemy import URL, text

from game_svc.storage.engines import LIBPQ_DEFAULTS, sqlite_path
from game_svc.storage.migrate import stored_format
from game_svc.storage.transfer import has_people, one_moment
from letterhall.runtime.errors import StartupError

OTHER_SESSIONS = text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
    " AND application_name = :name AND pid <> pg_backend_pid()"
)


def is_open_elsewhere(url: URL) -> bool:
    """Whether a game service is connected to it."""
    if (file := sqlite_path(url)) is None:
        name = url.query.get("application_name", LIBPQ_DEFAULTS["application_name"])
        with one_moment(url) as connection:
            return bool(connection.scalar(OTHER_SESSIONS, {"name": name}))
    if not file.exists():
        return False
    try:
        with closing(sqlite3.connect(file, timeout=0)) as database:
            # With a write-ahead log, even an idle connection keeps this lock from us.
            database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def may_hold_a_hall(url: URL) -> bool:
    """True also of a SQLite file that cannot be read, or that is some other program's."""
    if (file := sqlite_path(url)) is None:
        with one_moment(url) as connection:
            return bool(stored_format(connection)) and has_people(connection)
    if not file.exists() or not file.stat().st_size:
        return False
    try:
        with one_moment(url) as connection:
            return has_people(connection)
    except StartupError:
        return True
