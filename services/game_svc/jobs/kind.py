"""What the runner needs to know of one kind of job."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from game_svc.model.job import Job


@dataclass(frozen=True, slots=True)
class JobKind:
    name: str
    # Returns when the job is due again, or None if it is done. It raises to be tried again.
    # It may run twice, even on two replicas at once, and must do no harm by that.
    handle: Callable[[Job], Awaitable[int | None]]
    # How many a replica runs at once. Each kind has its own, so a slow one holds up no other.
    room: int
    # The waits after each failure in a row. The last one repeats.
    retry_seconds: tuple[float, ...] = (0.25, 0.5, 0.5, 1, 1, 2)
    # After so many failures in a row, the job is logged and dropped.
    max_tries: int | None = None
    # The queue always holds one job of this kind, with an empty key.
    is_standing: bool = False

    def wait_after(self, failures: int) -> float:
        return self.retry_seconds[min(failures, len(self.retry_seconds)) - 1]
