"""`letterhall serve` on SQLite, with a disk that fills up and is cleared again.

The disk is a limit on the size of the files that the hall's processes may write, so the real one
is never filled. A write that crosses the limit is cut short, as the last write to a full disk is.
"""

import random
import resource
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import psutil

from bench.chaos.cluster import Fault
from tests.support.processes import LETTERHALL, Hall, fetch
from tests.support.waiting import wait_until

FULL_SECONDS = 3


class SmallDisk:
    def __init__(self, folder: Path, stack: ExitStack, refusals: Callable[[], int]) -> None:
        # Under the limit, Python would leave truncated bytecode in the source tree.
        command = ["env", "PYTHONDONTWRITEBYTECODE=1", *LETTERHALL]
        self._hall = stack.enter_context(Hall(folder, "--no-rate-limits", command=command))
        self._refusals = refusals
        self.urls = [self._hall.url]

    def waves(self, rng: random.Random) -> Iterator[dict[str, Fault]]:
        while True:
            yield {"fill the disk": partial(self._fill, rng, None)}
            for name in ("game", "web"):
                yield {f"fill the disk and kill {name}": partial(self._fill, rng, name)}

    def forget(self) -> None:
        """Leave nothing of the games but what the database has on disk."""
        self._kill("game")
        wait_until(lambda: fetch(f"{self._hall.url}/readyz"), "/readyz")

    def _fill(self, rng: random.Random, victim: str | None) -> None:
        room = max(path.stat().st_size for path in self._hall.data_dir.glob("*.db*"))
        room += rng.randrange(50_000)
        before = self._refusals()

        def is_felt() -> bool:
            """SQLite reuses its log from the start, so the room shrinks until a write fails."""
            nonlocal room
            self._limit(room)
            room = room * 9 // 10
            return self._refusals() > before

        try:
            wait_until(is_felt, "a request to be refused for want of room")
            if victim:
                self._kill(victim)
            time.sleep(FULL_SECONDS)
        finally:
            self._limit(None)

    def _limit(self, size: int | None) -> None:
        """The supervisor comes first, since a service that it restarts inherits its limit."""
        supervisor = psutil.Process(self._hall.pid)
        hard = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
        limits = hard if size is None else size, hard
        supervisor.rlimit(resource.RLIMIT_FSIZE, limits)
        for process in supervisor.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                process.rlimit(resource.RLIMIT_FSIZE, limits)

    def _kill(self, name: str) -> None:
        pid = wait_until(lambda: self._hall.pids().get(name), f"the {name} service")
        psutil.Process(pid).kill()
        wait_until(lambda: self._hall.pids().get(name) != pid, f"the {name} service to die")
