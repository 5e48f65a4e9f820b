"""Loops that outlast any failure of what they run."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Iterable
from typing import Generic, TypeVar

from letterhall.runtime.errors import ServiceError
from letterhall.runtime.logs import log

K = TypeVar("K", bound=Hashable)

RETRY_SECONDS = 0.5


async def survive(step: Awaitable[object]) -> bool:
    """Whether the step succeeded. A dependency's failure has been logged where it was met."""
    try:
        await step
    except ServiceError:
        return False
    except Exception:
        log.exception("background step crashed")
        return False
    return True


async def repeat(step: Callable[[], Awaitable[object]], seconds: float) -> None:
    while True:
        await survive(step())
        await asyncio.sleep(seconds)


class Backlog(Generic[K]):
    """Things to see to, in batches. One that is added twice while it waits is seen to once.

    However often a thing is added, `pause` seconds lie between one time it is seen to and the next.
    """

    def __init__(
        self, handle: Callable[[list[K]], Awaitable[None]], *, batch: int, pause: float = 0
    ) -> None:
        self._handle = handle
        self._batch = batch
        self._pause = pause
        self._waiting: dict[K, None] = {}
        self._has_work = asyncio.Event()

    def add(self, key: K) -> None:
        self._waiting[key] = None
        self._has_work.set()

    def add_all(self, keys: Iterable[K]) -> None:
        for key in keys:
            self.add(key)

    async def run(self) -> None:
        while True:
            await self._has_work.wait()
            self._has_work.clear()
            keys = list(self._waiting)
            for start in range(0, len(keys), self._batch):
                batch = keys[start : start + self._batch]
                for key in batch:
                    del self._waiting[key]
                if not await survive(self._handle(batch)):
                    self.add_all(batch)
                    await asyncio.sleep(RETRY_SECONDS)
            if self._pause:
                await asyncio.sleep(self._pause)
