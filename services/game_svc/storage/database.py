"""Runs queries on threads, and turns a failing database into `unavailable`."""

import sqlite3
import time
from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

from sqlalchemy import URL, Connection, Engine
from sqlalchemy.exc import DBAPIError, IntegrityError

from game_svc.storage.engines import open_engine, sqlite_path
from game_svc.storage.file_guard import FileGone, FileGuard
from game_svc.support.metrics import DATABASE_ERRORS, DATABASE_QUEUE, DATABASE_SECONDS
from game_svc.support.threads import Threads
from letterhall.runtime.errors import unavailable
from letterhall.runtime.logs import log
from letterhall.sentences import say

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

BACKLOG = 256
SQLITE_READERS = 2


class Conflict(Exception):
    """Another write came first. Nothing was stored."""


class Database:
    """Reads and writes have threads and connections of their own, so no list delays a commit."""

    def __init__(self, url: URL, connections: int) -> None:
        self.url = url
        writers, readers = connections - connections // 2, connections // 2
        if sqlite_path(url):
            writers, readers = 1, SQLITE_READERS
        self.writers = writers
        self._writing = open_engine(url, connections=writers)
        self._reading = open_engine(url, connections=readers, transactions=False)
        self._guard: FileGuard | None = None
        if path := sqlite_path(url):
            with self._reading.connect() as connection:
                connection.exec_driver_sql("PRAGMA schema_version")
                self._guard = FileGuard(path)
        self._writers = Threads("writer", writers, BACKLOG)
        self._readers = Threads("reader", readers, BACKLOG)
        DATABASE_QUEUE.set_function(lambda: self._writers.unfinished + self._readers.unfinished)

    async def read(self, query: Callable[[Connection, *Ts], T], *args: *Ts) -> T:
        """Each statement of `query` sees all that was committed before it."""
        check = self._guard.recall if self._guard else None
        return await self._readers.run(_run, self._reading, check, query, args)

    async def write(self, query: Callable[[Connection, *Ts], T], *args: *Ts) -> T:
        """One transaction. If this raises `unavailable`, it may or may not have been committed."""
        check = self._guard.check if self._guard else None
        return await self._writers.run(_run, self._writing, check, query, args)

    def close(self) -> None:
        self._writers.close()
        self._readers.close()
        self._reading.dispose()
        self._writing.dispose()


def _run(
    engine: Engine, check: Callable[[], None] | None, query: Callable[..., T], args: tuple[Any, ...]
) -> T:
    started = time.perf_counter()
    try:
        result = _commit(engine, query, args, may_reconnect=True)
        if check:
            check()
        return result
    except IntegrityError as error:
        raise Conflict from error
    except (DBAPIError, sqlite3.Error, FileGone) as error:
        DATABASE_ERRORS.inc()
        if not isinstance(error, FileGone):  # The guard has said so, once.
            log.warning("database failed", operation=query.__name__, cause=cause_of(error))
        raise unavailable(
            say("The server cannot use its storage. Try again in a moment.")
        ) from error
    finally:
        DATABASE_SECONDS.labels(query.__name__).observe(time.perf_counter() - started)


def _commit(
    engine: Engine, query: Callable[..., T], args: tuple[Any, ...], *, may_reconnect: bool
) -> T:
    with engine.connect() as connection:
        try:
            result = query(connection, *args)
        except DBAPIError as error:
            # A restarted database shows as a dead connection, before anything is committed.
            if not (may_reconnect and error.connection_invalidated):
                raise
        else:
            connection.commit()
            return result
    return _commit(engine, query, args, may_reconnect=False)


def cause_of(error: Exception) -> str:
    """The driver's own first line, without the statement."""
    return str(getattr(error, "orig", error)).strip().partition("\n")[0]
