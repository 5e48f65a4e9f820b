"""How long the computer may think."""

import math
import os
import time
from dataclasses import dataclass, field
from typing import Self

from ai_svc.engine.alarm import Alarm


@dataclass(frozen=True, slots=True)
class Budget:
    """Some CPU time of the calling thread, and a moment by which to answer regardless.

    Counting CPU time keeps a match fair on a busy machine. A budget starts when it is made,
    so make it on the thread that will spend it.
    """

    cpu_seconds: float
    deadline: float = math.inf
    """On the clock of `time.monotonic`."""
    alarm: Alarm | None = None
    """Brings the deadline forward to the moment when it rings."""
    _started: float = field(default_factory=time.thread_time, init=False, repr=False)

    @property
    def cpu_left(self) -> float:
        return max(0.0, self.cpu_seconds - (time.thread_time() - self._started))

    @property
    def wall_left(self) -> float:
        if self.alarm and self.alarm.has_rung:
            return 0.0
        return max(0.0, self.deadline - time.monotonic())

    @property
    def seconds_left(self) -> float:
        return min(self.cpu_left, self.wall_left)

    @property
    def is_spent(self) -> bool:
        return self.cpu_left == 0 or self.wall_left == 0

    def share(self, fraction: float) -> Self:
        """A budget for one step of a search: this fraction of what is left."""
        deadline = time.monotonic() + self.wall_left * fraction
        return type(self)(self.cpu_left * fraction, deadline, self.alarm)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
