"""Does what is due at tables: computer turns, deadlines and expiry."""

import asyncio
from collections import Counter
from contextlib import suppress

from game_svc.model.clock import SECOND, Clock
from game_svc.model.table import Table, Work
from game_svc.storage.database import Conflict, Database
from game_svc.storage.saving import delete_table
from game_svc.storage.work import claim_work, find_earliest, release_work
from game_svc.support import metrics
from game_svc.support.loops import survive
from game_svc.tables import seating
from game_svc.tables.computer import ComputerSeats, Thought
from game_svc.tables.referee import Referee
from game_svc.tables.store import TableStore
from game_svc.tables.uptime import Uptime
from letterhall.runtime import logs
from letterhall.runtime.errors import ServiceError

SWEEP_SECONDS = 0.25
# The waits between tries at work that keeps failing. The last one repeats.
RETRY_SECONDS = (0.25, 0.5, 0.5, 1, 1, 2)
# Each kind has room of its own, so that a slow AI holds up no deadline.
MAX_AT_ONCE = {Work.COMPUTER: 256, Work.DEADLINE: 32, Work.EXPIRY: 8}


class Worker:
    """A commit on this replica starts its work at once. The sweep finds all the rest."""

    def __init__(
        self,
        store: TableStore,
        database: Database,
        referee: Referee,
        computer: ComputerSeats,
        uptime: Uptime,
        clock: Clock,
    ) -> None:
        self._store = store
        self._database = database
        self._referee = referee
        self._computer = computer
        self._uptime = uptime
        self._clock = clock
        self._tasks: dict[str, asyncio.Task[bool]] = {}
        self._under_way = Counter[Work]()
        self._stopped = False

    def on_saved(self, table: Table) -> None:
        if self._work_due(table) is Work.COMPUTER and self._room(Work.COMPUTER) > 0:
            self._begin(table.id, Work.COMPUTER, table)

    async def sweep(self) -> None:
        earliest, now = await self._database.read(find_earliest), self._clock()
        for kind, at in earliest.items():
            metrics.OLDEST_DUE.labels(kind).set(0 if at is None else max(0, now - at) / SECOND)
        for work in Work:
            at, room = earliest[work], self._room(work)
            if at is not None and at <= now and room > 0 and self._may_do(work):
                for game_id in await self._database.write(claim_work, work, now, room):
                    self._begin(game_id, work, None)

    async def stop(self) -> None:
        """Hand unfinished work back, so that another replica need not wait out its lease."""
        self._stopped = True
        tasks = dict(self._tasks)
        for task in tasks.values():
            task.cancel()
        await asyncio.gather(*tasks.values(), return_exceptions=True)
        if tasks:
            await survive(self._database.write(release_work, list(tasks)))

    def _room(self, work: Work) -> int:
        return MAX_AT_ONCE[work] - self._under_way[work]

    def _may_do(self, work: Work) -> bool:
        return not (work is Work.DEADLINE and self._uptime.is_down)

    def _work_due(self, table: Table) -> Work | None:
        due = table.due
        return due.work if due and due.at_ms <= self._clock() and self._may_do(due.work) else None

    def _begin(self, game_id: str, work: Work, table: Table | None) -> None:
        if game_id not in self._tasks and not self._stopped:
            self._under_way[work] += 1
            self._tasks[game_id] = asyncio.create_task(survive(self._see_to(game_id, work, table)))

    async def _see_to(self, game_id: str, counted_as: Work, table: Table | None) -> None:
        """If this fails, the lease runs out and a sweep tries again."""
        try:
            # A turn that a move made due keeps that move's request id.
            with logs.request(logs.request_id.get()):
                await self._until_none_is_due(table or await self._store.load(game_id))
        finally:
            self._under_way[counted_as] -= 1
            del self._tasks[game_id]

    async def _until_none_is_due(self, table: Table) -> None:
        thought, waits = Thought(), iter(RETRY_SECONDS)
        while work := self._work_due(table):
            try:
                if table.closed:
                    return await self._database.write(delete_table, table)
                saved = await self._store.save(table, await self._next(table, work, thought))
                # A player may have answered already, and found this task still under way.
                table = self._store.remembered(table.id) or saved
            except Conflict:
                table = await self._store.load(table.id)
            except ServiceError:
                await asyncio.sleep(next(waits, RETRY_SECONDS[-1]))
                with suppress(ServiceError):
                    table = await self._store.load(table.id)
        return None

    async def _next(self, table: Table, work: Work, thought: Thought) -> Table:
        match work:
            case Work.COMPUTER:
                return await self._computer.step(table, thought)
            case Work.DEADLINE:
                return await self._referee.at(table, self._clock())
            case Work.EXPIRY:
                return seating.close(table)
