"""Adds ended games to the records: a player's when someone looks, and the rest as a standing job.

Ending a game does nothing for this. So a game counts in the same way whether it ended just now,
on a replica of format 1, or before there were records.
"""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress

from sqlalchemy import Connection

from game_svc.jobs.kind import JobKind
from game_svc.model.clock import SECOND, Clock
from game_svc.model.job import Job
from game_svc.model.results import PlayersResult, results_of
from game_svc.model.table import Table
from game_svc.storage.database import Database
from game_svc.storage.loading import load_table
from game_svc.storage.records import count_results, find_uncounted
from game_svc.tables.store import TableStore
from letterhall.rules import Refusal
from letterhall.runtime.errors import ServiceError
from letterhall.runtime.logs import log

BATCH = 25
IDLE_SECONDS = 15
# After a full batch the job rests for so many times as long as that took, to leave time for moves.
REST_FACTOR = 3
MAX_REST_SECONDS = 1


class Counting:
    def __init__(self, store: TableStore, database: Database, clock: Clock) -> None:
        self._store = store
        self._database = database
        self._clock = clock
        # Passed over, so that they hold up no others. They are tried again after a restart.
        self._unreadable: set[str] = set()
        self.kind = JobKind("records", self._go_on, room=1, is_standing=True)

    async def catch_up(self, player_id: str) -> bool:
        """Count the player's latest games. Returns whether any are left."""
        with suppress(ServiceError):  # A database that takes no writes can still be read.
            return await self._count_batch(player_id)
        return True

    async def _go_on(self, _job: Job) -> int:
        started = time.monotonic()
        if not await self._count_batch(None):
            return self._clock() + IDLE_SECONDS * SECOND
        await asyncio.sleep(min(REST_FACTOR * (time.monotonic() - started), MAX_REST_SECONDS))
        return self._clock()

    async def _count_batch(self, player_id: str | None) -> bool:
        skipped = tuple(self._unreadable)
        ids = await self._database.read(find_uncounted, player_id, BATCH + 1, skipped)
        if known := {game_id: self._store.remembered(game_id) for game_id in ids[:BATCH]}:
            results, unreadable = await self._database.read(read_results, known)
            self._unreadable |= unreadable
            await self._database.write(count_results, known.keys() - unreadable, results)
        return len(ids) > BATCH


def read_results(
    connection: Connection, known: Mapping[str, Table | None]
) -> tuple[list[PlayersResult], set[str]]:
    """Also gives the ids of games that cannot be read. No live game is pushed out of the store."""
    results: list[PlayersResult] = []
    unreadable = set()
    for game_id, table in known.items():
        try:
            ended = table if table and table.is_over else load_table(connection, game_id, table)
            results += results_of(ended) if ended else ()
        except (LookupError, TypeError, ValueError, Refusal):
            log.exception("game not counted", game=game_id)
            unreadable.add(game_id)
    return results, unreadable
