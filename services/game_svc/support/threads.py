"""Blocking work, kept off the event loop behind a bounded queue."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from letterhall.runtime.calls import too_busy

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class Threads:
    """Up to `backlog` jobs wait for the threads; any more are refused at once."""

    def __init__(self, name: str, threads: int, backlog: int) -> None:
        self.unfinished = 0
        self._capacity = threads + backlog
        self._pool = ThreadPoolExecutor(threads, name)

    async def run(self, job: Callable[[*Ts], T], *args: *Ts) -> T:
        if self.unfinished >= self._capacity:
            raise too_busy()
        self.unfinished += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, job, *args)
        finally:
            self.unfinished -= 1

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
