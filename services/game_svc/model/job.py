"""A job: work that must be done at some time, whether or not any player acts."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from game_svc.model.clock import SECOND
from game_svc.model.table import Table

LEASE_MS = 6 * SECOND


@dataclass(frozen=True, slots=True)
class Job:
    """The queue holds one job of each kind and key. A new one takes the place of the old."""

    kind: str
    key: str
    # None calls the job off.
    due_at_ms: int | None
    # Until then no replica may claim it: one is at work on it, or its last try failed.
    leased_until_ms: int = 0
    failures: int = 0
    # Tells this job from one that takes its place while it runs.
    ticket: int = field(default_factory=time.time_ns, compare=False)

    @property
    def slot(self) -> tuple[str, str]:
        return self.kind, self.key


# The jobs that follow from a change to a table, given it before (None if it is new) and after.
Consequence = Callable[[Table | None, Table], Iterable[Job]]
