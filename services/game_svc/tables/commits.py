"""Moves that arrive together share a commit, each with its own compare-and-set and result."""

import asyncio
from collections.abc import Coroutine, Sequence
from contextvars import Context
from typing import NamedTuple

from game_svc.model.table import Table
from game_svc.storage.database import BACKLOG, Conflict, Database
from game_svc.storage.saving import Change, save_each, save_tables
from letterhall.runtime.calls import too_busy

MAX_IN_A_COMMIT = 64

Commit = asyncio.Future[list[Table]]


class _Waiting(NamedTuple):
    change: Change
    commit: Commit


class Commits:
    """Nothing waits for company: a transaction takes whatever came while the writers were busy."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Waiting] = []
        self._idle_writers = database.writers
        self._tasks: set[asyncio.Task[None]] = set()

    def begin(self, changes: Sequence[Change]) -> Commit:
        """Stores all of the changes or none, whether or not anyone waits to hear."""
        commit: Commit = asyncio.get_running_loop().create_future()
        if len(changes) > 1 or not changes[0].locks_only_its_game:
            self._spawn(self._store_alone(changes, commit))
        elif len(self._waiting) >= BACKLOG:
            commit.set_exception(too_busy())
        else:
            self._waiting.append(_Waiting(changes[0], commit))
            if self._idle_writers:
                self._idle_writers -= 1
                self._spawn(self._store_all_waiting(), Context())
        return commit

    def _spawn(self, work: Coroutine[None, None, None], context: Context | None = None) -> None:
        task = asyncio.create_task(work, context=context)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _store_alone(self, changes: Sequence[Change], commit: Commit) -> None:
        try:
            commit.set_result(await self._database.write(save_tables, *changes))
        except Exception as error:
            commit.set_exception(error)

    async def _store_all_waiting(self) -> None:
        try:
            while batch := self._waiting[:MAX_IN_A_COMMIT]:
                del self._waiting[: len(batch)]
                await self._store_together(batch)
        finally:
            self._idle_writers += 1

    async def _store_together(self, batch: list[_Waiting]) -> None:
        # Replicas lock games in the same order, so that neither waits for the other in a circle.
        batch.sort(key=lambda waiting: waiting.change.after.id)
        try:
            saved = await self._database.write(save_each, *(waiting.change for waiting in batch))
        except Conflict:
            # One of them has a request id that is taken. That must not fail the others.
            for change, commit in batch:
                await self._store_alone([change], commit)
        except Exception as error:
            for _, commit in batch:
                commit.set_exception(error)
        else:
            for (_, commit), table in zip(batch, saved, strict=True):
                commit.set_result([table]) if table else commit.set_exception(Conflict())
