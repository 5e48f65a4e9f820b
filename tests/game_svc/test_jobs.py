"""The queue of due work, with two runners on one real database."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps
from pathlib import Path

import pytest
from sqlalchemy import select

from game_svc.jobs import runner as runners
from game_svc.jobs.kind import JobKind
from game_svc.jobs.runner import Runner
from game_svc.model.job import LEASE_MS, Job
from game_svc.storage import jobs as queue
from game_svc.storage import schema
from game_svc.storage.database import Database
from game_svc.storage.engines import database_url as parse_url
from game_svc.storage.migrate import migrate
from letterhall.runtime.errors import unavailable

PATIENCE_SECONDS = 60


class Workshop:
    """Its time moves only when a test moves it."""

    def __init__(self, url):
        self.url, self.now = url, 1_000_000
        self.database = Database(url, 4)
        self.runs = []
        self._loops = {}

    def runner(self, handle=None, *, sweeps=True, room=4, **more):
        async def note_and_handle(job):
            self.runs.append(job.key)
            return await handle(job) if handle else None

        runner = Runner(self.database, lambda: self.now)
        runner.add(JobKind("chore", note_and_handle, room, **more))
        self._loops[runner] = asyncio.create_task(runner.run() if sweeps else asyncio.sleep(0))
        return runner

    def freeze(self, runner):
        """It renews no lease and hands nothing back, as if it had been killed."""
        self._loops[runner].cancel()

    async def put(self, *keys, after_ms=0, kind="chore"):
        """As a replica that runs none of them would."""
        jobs = [Job(kind, key, self.now + after_ms) for key in keys]
        await self.database.write(queue.schedule, *jobs)

    async def rows(self):
        return await self.database.read(lambda link: link.execute(select(schema.jobs)).all())

    async def until(self, condition):
        """`condition` is given the queue's rows."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition(await self.rows()):
                await asyncio.sleep(0.005)

    async def after_a_sweep(self, runner):
        """Once a job that was put after all the others has been run."""
        done = asyncio.Event()

        async def mark(_job):
            done.set()

        runner.add(JobKind("mark", mark, 1))
        await self.put("", kind="mark")
        await self.until(lambda rows: done.is_set() and all(row.kind != "mark" for row in rows))

    async def close(self):
        for runner, loop in self._loops.items():
            loop.cancel()
            await runner.stop()
        self.database.close()


def in_workshop(test):
    @asynccontextmanager
    async def opened(url):
        shop = Workshop(url)
        try:
            yield shop
        finally:
            await shop.close()

    @wraps(test)
    def run(shop):
        async def main():
            async with opened(shop) as workshop:
                await test(workshop)

        asyncio.run(main())

    return run


@pytest.fixture
def shop(database_url, monkeypatch):
    monkeypatch.setattr(runners, "SWEEP_SECONDS", 0.01)
    migrate(url := parse_url(database_url, Path()))
    return url


def is_empty(rows):
    return not rows


@in_workshop
async def test_two_replicas_share_the_jobs_and_run_each_once_when_it_is_due(shop):
    first, _ = shop.runner(), shop.runner()
    keys = [f"{number:02}" for number in range(30)]
    await shop.put("later", after_ms=500)
    await shop.put("unknown here", kind="of a later release")
    await shop.put(*keys)
    await shop.until(lambda rows: len(rows) == 2)
    await shop.after_a_sweep(first)
    assert sorted(shop.runs) == keys
    shop.now += 500
    await shop.until(lambda rows: [row.key for row in rows] == ["unknown here"])
    assert shop.runs[30:] == ["later"]


@in_workshop
async def test_a_job_made_due_here_needs_no_sweep_and_one_called_off_never_runs(shop):
    runner = shop.runner(sweeps=False)
    await runner.schedule(Job("chore", "now", shop.now), Job("chore", "later", shop.now + 1))
    await runner.schedule(Job("chore", "later", None))
    await shop.until(is_empty)
    assert shop.runs == ["now"]


@in_workshop
async def test_a_full_kind_holds_up_no_other(shop):
    release = asyncio.Event()

    async def wait(_job):
        await release.wait()

    runner = shop.runner(wait, room=2)
    await shop.put("a", "b", "c")
    await shop.until(lambda _: len(shop.runs) == 2)
    await shop.after_a_sweep(runner)
    assert len(shop.runs) == 2
    release.set()
    await shop.until(is_empty)
    assert sorted(shop.runs) == ["a", "b", "c"]


@in_workshop
async def test_a_job_that_is_rescheduled_while_it_runs_is_not_lost(shop):
    release = asyncio.Event()

    async def wait(_job):
        await release.wait()

    runner = shop.runner(wait)
    await shop.put("here", "elsewhere")
    await shop.until(lambda _: len(shop.runs) == 2)
    await runner.schedule(Job("chore", "here", shop.now))
    await shop.put("elsewhere", after_ms=500)
    release.set()
    await shop.until(lambda rows: len(rows) < 2)
    await shop.after_a_sweep(runner)
    shop.now += 500
    await shop.until(is_empty)
    assert sorted(shop.runs) == ["elsewhere"] * 2 + ["here"] * 2


@in_workshop
async def test_a_lease_lasts_while_its_holder_lives_and_a_late_holder_changes_nothing(shop):
    release = asyncio.Event()

    async def wait(_job):
        await release.wait()

    async def again_later(_job):
        return shop.now + 60_000

    holder = shop.runner(wait)
    await shop.put("job")
    await shop.until(lambda _: shop.runs)
    other = shop.runner(again_later)
    for _ in range(2):
        shop.now += LEASE_MS - 1
        await shop.until(lambda rows: rows[0].leased_until_ms == shop.now + LEASE_MS)
    assert shop.runs == ["job"]

    shop.freeze(holder)
    shop.now += LEASE_MS
    await shop.until(lambda rows: rows[0].due_at_ms > shop.now)
    release.set()
    await shop.after_a_sweep(other)
    assert (shop.runs, len(await shop.rows())) == (["job", "job"], 1)


@in_workshop
async def test_a_replica_that_stops_hands_its_jobs_back(shop):
    stopping = shop.runner(lambda _job: asyncio.Event().wait())
    await shop.put("job")
    await shop.until(lambda _: shop.runs)
    shop.runner()
    await stopping.stop()
    await shop.until(is_empty)
    assert shop.runs == ["job", "job"]


@in_workshop
async def test_failures_back_off_across_replicas_until_the_tries_are_used_up(shop):
    async def fail(job):
        raise unavailable("Not now.") if job.failures % 2 else ValueError("A bug.")

    policy = {"retry_seconds": (0.01, 60), "max_tries": 4}
    runner = shop.runner(fail, **policy)
    await shop.put("job")
    for tries in (2, 3):
        await shop.until(lambda rows: rows[0].leased_until_ms == shop.now + 60_000)
        await runner.stop()
        runner = shop.runner(fail, **policy)
        shop.now += 59_999
        await shop.after_a_sweep(runner)
        assert len(shop.runs) == tries
        shop.now += 1
    await shop.until(is_empty)
    assert len(shop.runs) == 4


@in_workshop
async def test_a_standing_job_is_made_once_and_keeps_its_own_time(shop):
    async def each_minute(_job):
        return shop.now + 60_000

    runner, _ = (shop.runner(each_minute, is_standing=True) for _ in range(2))
    await shop.until(lambda rows: rows and rows[0].due_at_ms > shop.now)
    await shop.after_a_sweep(runner)
    shop.runs.clear()
    shop.now += 60_000
    await shop.until(lambda rows: rows[0].due_at_ms > shop.now)
    assert (shop.runs, len(await shop.rows())) == ([""], 1)
