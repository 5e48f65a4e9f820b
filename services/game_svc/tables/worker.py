"""The jobs of a table itself: computer turns, deadlines and expiry."""

import asyncio
from collections.abc import Iterator

from game_svc.jobs.kind import JobKind
from game_svc.jobs.runner import Runner
from game_svc.model.clock import MINUTE, Clock
from game_svc.model.job import Job
from game_svc.model.table import Table, Work
from game_svc.storage import overdue
from game_svc.storage.database import Conflict, Database
from game_svc.storage.saving import delete_table
from game_svc.tables import seating
from game_svc.tables.computer import ComputerSeats
from game_svc.tables.referee import Referee
from game_svc.tables.store import TableStore
from game_svc.tables.uptime import Uptime
from letterhall.runtime.calls import too_busy

ROOM = {Work.COMPUTER: 256, Work.DEADLINE: 32, Work.EXPIRY: 8}
# So many of these jobs' commits, at most, are ever ahead of a player's.
MAX_COMMITS = 4
STOPPED_CLOCK_MS = 1 * MINUTE


def table_jobs(before: Table | None, after: Table) -> Iterator[Job]:
    """A deadline is no job until it has passed, so a move between people writes none."""
    was, due = before and before.due, after.due
    if was and was.work is not Work.DEADLINE and not (due and due.work is was.work):
        yield Job(was.work.value, after.id, None)
    if due and due.work is not Work.DEADLINE:
        yield Job(due.work.value, after.id, due.at_ms)


class TableWorker:
    def __init__(
        self,
        store: TableStore,
        database: Database,
        runner: Runner,
        referee: Referee,
        computer: ComputerSeats,
        uptime: Uptime,
        clock: Clock,
    ) -> None:
        self._store = store
        self._database = database
        self._runner = runner
        self._referee = referee
        self._computer = computer
        self._uptime = uptime
        self._clock = clock
        self._committing = asyncio.Semaphore(MAX_COMMITS)
        self.kinds = [JobKind(work.value, self._handle, room) for work, room in ROOM.items()]

    async def queue_overdue(self) -> None:
        kinds = [work.value for work in Work if work is not Work.DEADLINE or self._clocks_run]
        if await self._database.read(overdue.has_overdue, kinds, now := self._clock()):
            await self._database.write(overdue.queue_overdue, kinds, now)
            self._runner.wake()

    @property
    def _clocks_run(self) -> bool:
        return not self._uptime.is_down

    async def _handle(self, job: Job) -> int | None:
        # What is remembered may be stale, and then the commit fails.
        table = None if job.failures else self._store.remembered(job.key)
        while True:
            if table is None or not self._is_due(table, job.kind):
                table = await self._store.find(job.key)
            if table is None or table.due is None or table.due.work != job.kind:
                return None
            if not self._is_due(table, job.kind):
                return None if job.kind == Work.DEADLINE else table.due.at_ms
            try:
                return await self._do(table.due.work, table)
            except Conflict:
                table = None

    def _is_due(self, table: Table, kind: str) -> bool:
        due = table.due
        return due is not None and due.work == kind and due.at_ms <= self._clock()

    async def _do(self, work: Work, table: Table) -> int | None:
        """Storing the table schedules whatever it needs next."""
        if table.closed:
            await self._database.write(delete_table, table)
            return self._clock()  # To see that it went: it may have changed meanwhile.
        if work is Work.DEADLINE and self._uptime.lacks_words(table):
            until = self._clock() + STOPPED_CLOCK_MS
            await self._database.write(overdue.put_off, table.id, until)
            return None
        after = await self._next(work, table)
        async with self._committing:
            await self._store.save(table, after)
        return None

    async def _next(self, work: Work, table: Table) -> Table:
        match work:
            case Work.COMPUTER if not self._uptime.lacks_words(table):
                return await self._computer.step(table)
            case Work.DEADLINE if self._clocks_run:
                return await self._referee.at(table, self._clock())
            case Work.EXPIRY:
                return seating.close(table)
        raise too_busy()
