"""Runs this replica's share of the queue.

A lease only saves effort. If its holder freezes and wakes to find the job done or replaced, its
ticket no longer matches, and what it then writes to the queue changes nothing.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from game_svc.jobs.kind import JobKind
from game_svc.model.clock import SECOND, Clock
from game_svc.model.job import LEASE_MS, Job
from game_svc.storage import jobs as queue
from game_svc.storage.database import Database
from game_svc.support import metrics
from game_svc.support.loops import survive
from letterhall.runtime import logs
from letterhall.runtime.logs import log

SWEEP_SECONDS = 0.25
# A wait up to this long is not worth a write, so the job stays with this replica meanwhile.
MAX_REST_SECONDS = 2
# Of one kind: those running, those resting after a failure, and those waiting for room.
MAX_HELD = 1000


class Runner:
    """A job that is committed on this replica starts at once. The sweep finds all the rest."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._kinds: dict[str, JobKind] = {}
        self._room: dict[str, asyncio.Semaphore] = {}
        # By kind and key: the jobs that this replica has leased, and the tasks that see to them.
        self._held: dict[str, dict[str, Job]] = defaultdict(dict)
        self._tasks: dict[tuple[str, str], asyncio.Task[None]] = {}
        self._resting: dict[str, int] = defaultdict(int)
        self._starting = asyncio.Lock()
        self._sweep_now = asyncio.Event()
        # The kinds of which the last sweep may have left some in the queue.
        self._crowded: set[str] = set()
        self._stopped = False

    def add(self, *kinds: JobKind) -> None:
        for kind in kinds:
            self._kinds[kind.name], self._room[kind.name] = kind, asyncio.Semaphore(kind.room)

    def leased(self, jobs: Iterable[Job]) -> tuple[Job, ...]:
        """The jobs as they should be written: leased to this replica if it can start them now."""
        now = self._clock()
        return tuple(
            replace(job, leased_until_ms=now + LEASE_MS)
            if job.due_at_ms is not None and job.due_at_ms <= now and self._free(job.kind) > 0
            else job
            for job in jobs
        )

    def committed(self, jobs: Iterable[Job]) -> None:
        """Call it once a transaction that wrote these jobs has been committed."""
        for job in jobs:
            if not job.leased_until_ms:
                self._held[job.kind].pop(job.key, None)
            elif not self._stopped:
                self._held[job.kind][job.key] = job
                if job.slot not in self._tasks:
                    self._tasks[job.slot] = asyncio.create_task(self._see_to(*job.slot))

    async def schedule(self, *jobs: Job) -> None:
        """For jobs that no other write causes."""
        leased = self.leased(jobs)
        await self._database.write(queue.schedule, *leased)
        self.committed(leased)

    def wake(self) -> None:
        self._sweep_now.set()

    async def run(self) -> None:
        while True:
            self._sweep_now.clear()
            await survive(self._renew_leases())
            await survive(self._sweep())
            with suppress(TimeoutError):
                async with asyncio.timeout(SWEEP_SECONDS):
                    await self._sweep_now.wait()

    async def stop(self) -> None:
        """Hand unfinished jobs back, so that another replica need not wait out their leases."""
        self._stopped = True
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        if unfinished := [replace(job, leased_until_ms=0) for job in self._all_held()]:
            await survive(self._database.write(queue.store_leases, unfinished))

    def _all_held(self) -> list[Job]:
        return [job for jobs in self._held.values() for job in jobs.values()]

    def _free(self, name: str) -> int:
        if (kind := self._kinds.get(name)) is None or self._stopped:
            return 0
        held = len(self._held[name])
        return min(kind.room + self._resting[name], MAX_HELD) - held

    async def _sweep(self) -> None:
        now = self._clock()
        outlooks = await self._database.read(queue.survey_jobs, tuple(self._kinds), now)
        self._crowded = {name for name, outlook in outlooks.items() if outlook.has_claimable}
        for name, outlook in outlooks.items():
            first = outlook.first_due_at_ms
            metrics.OLDEST_DUE.labels(name).set(
                0 if first is None else max(0, now - first) / SECOND
            )
            if first is None and self._kinds[name].is_standing:
                await self._database.write(queue.ensure, Job(name, "", now))
                self.wake()
            if outlook.has_claimable and (free := self._free(name)) > 0:
                self.committed(await self._database.write(queue.claim_jobs, name, now, free))

    async def _renew_leases(self) -> None:
        now = self._clock()
        ending = [job for job in self._all_held() if job.leased_until_ms - now < LEASE_MS / 2]
        if renewed := [replace(job, leased_until_ms=now + LEASE_MS) for job in ending]:
            await self._database.write(queue.store_leases, renewed)
            for job in renewed:
                self._note(job, leased_until_ms=job.leased_until_ms)

    async def _see_to(self, name: str, key: str) -> None:
        """Until this replica holds no job in the slot. One that replaces another runs after it."""
        kind = self._kinds[name]
        try:
            # A job that a move made due keeps that move's request id.
            with logs.request(logs.request_id.get()):
                while key in self._held[name]:
                    async with self._room[name]:
                        await self._give_way()
                        wait = await self._try(kind, key)
                    if wait:
                        await self._rest(name, wait)
        finally:
            del self._tasks[name, key]
            if name in self._crowded:
                self.wake()

    async def _give_way(self) -> None:
        """Jobs start one to a turn of the event loop, so a player's call never waits for many."""
        async with self._starting:
            await asyncio.sleep(0)

    async def _rest(self, name: str, seconds: float) -> None:
        self._resting[name] += 1
        try:
            await asyncio.sleep(seconds)
        finally:
            self._resting[name] -= 1

    async def _try(self, kind: JobKind, key: str) -> float:
        """Run the job once. Returns how long to rest before the next try here, if there is one."""
        if (job := self._held[kind.name].get(key)) is None:
            return 0
        again_at_ms = None

        async def handle() -> None:
            nonlocal again_at_ms
            again_at_ms = await kind.handle(job)

        if not await survive(handle()):
            failures = job.failures + 1
            if kind.max_tries is None or failures < kind.max_tries:
                return await self._back_off(job, failures, kind.wait_after(failures))
            log.error("job given up", kind=job.kind, key=job.key, tries=failures)
        # If this write fails, the lease runs out and the job is run again.
        if self._let_go(job):
            await survive(self._database.write(queue.finish_job, job, again_at_ms))
            if again_at_ms is not None and again_at_ms <= self._clock():
                self.wake()
        return 0

    async def _back_off(self, job: Job, failures: int, seconds: float) -> float:
        if seconds <= MAX_REST_SECONDS:
            return seconds if self._note(job, failures=failures) else 0
        if self._let_go(job):
            until = self._clock() + round(seconds * SECOND)
            failed = replace(job, leased_until_ms=until, failures=failures)
            await survive(self._database.write(queue.store_leases, [failed]))
        return 0

    def _note(self, job: Job, **changes: int) -> bool:
        """Update the job if it is still held, rather than called off or replaced."""
        held = self._held[job.kind].get(job.key)
        if held is None or held.ticket != job.ticket:
            return False
        self._held[job.kind][job.key] = replace(held, **changes)  # type: ignore[arg-type]
        return True

    def _let_go(self, job: Job) -> bool:
        return self._note(job) and bool(self._held[job.kind].pop(job.key))
