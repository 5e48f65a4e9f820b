"""Shares the processor: live turns think less when many are under way, and all else gives way."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from prometheus_client import Counter, Gauge

from ai_svc.engine.alarm import Alarm
from ai_svc.engine.budget import Budget
from letterhall.rules import Json
from letterhall.runtime.errors import ServiceError, unavailable
from letterhall.sentences import say

TURNS_WAITING = Gauge("letterhall_ai_turns_waiting", "Computer turns that are being thought about.")
HURRIED = Counter("letterhall_ai_hurried_total", "Turns given less time because others waited.")

# A search notices the time only so often, and its answer has still to travel.
DEADLINE_SHARE = 0.7
# How much longer than its CPU time a turn may take on a busy machine.
STRETCH = 2
# A turn that has waited this long for a core answers without searching.
WAITING_SHARE = 0.3
MAX_WAIT_SECONDS = 1.0
LEAST_REVIEW_SHARE = 0.05
TURNS_IN_A_BANK = 25
TURN_LIMIT_SHARE = 0.2


class Workload:
    def __init__(self, cores: int, think_seconds: float) -> None:
        self._cores = cores
        self._think_seconds = think_seconds
        self._lock = threading.Lock()
        self._searching = threading.Semaphore(cores)
        self._live = 0
        self._background = 0
        self._alarms: list[Alarm] = []

    @contextmanager
    def live(
        self, seconds_to_answer: float, clock_seconds: float, *, searches: bool = False
    ) -> Iterator[Budget]:
        """For a move or a hint that someone is waiting for.

        Turns that search take turns, one to a core: a dozen busy threads, whatever their
        priority, would together outweigh the services that carry people's moves.
        """
        asked = time.monotonic()
        with ExitStack() as stack:
            stack.enter_context(self._counted())
            patience = min(clock_seconds, WAITING_SHARE * seconds_to_answer, MAX_WAIT_SECONDS)
            seconds = min(self._think_seconds, clock_seconds)
            if searches and self._searching.acquire(timeout=max(0, patience)):
                stack.callback(self._searching.release)
            elif searches:
                seconds = 0
            crowding = self._live / self._cores
            HURRIED.inc(crowding > 1)
            # Squared, so that the whole crowd is served sooner than one turn alone would be.
            seconds = min(seconds, self._think_seconds / max(1, crowding) ** 2)
            yield _budget(seconds, seconds_to_answer - (time.monotonic() - asked))

    @contextmanager
    def _counted(self) -> Iterator[None]:
        with self._lock:
            self._live += 1
            # The newest give way, having least to lose.
            while self._alarms and self._live + len(self._alarms) > self._cores:
                self._alarms.pop().ring()
        try:
            with TURNS_WAITING.track_inprogress():
                yield
        finally:
            with self._lock:
                self._live -= 1

    @contextmanager
    def background(self, seconds_to_answer: float, seconds: float) -> Iterator[Budget]:
        """For work that can be asked for again. It is refused unless a core is idle."""
        with self._lock:
            if self._live + self._background >= self._cores:
                raise _busy()
            self._background += 1
        try:
            yield _budget(seconds, seconds_to_answer)
        finally:
            with self._lock:
                self._background -= 1

    def for_review(self, seconds: float) -> float:
        """A hall that gives `master` less than a second gives a refined review less too."""
        return seconds * min(1.0, max(LEAST_REVIEW_SHARE, self._think_seconds))

    @contextmanager
    def interruptible(self, seconds_to_answer: float, seconds: float) -> Iterator[Budget]:
        """Background work that is broken off, and refused, as soon as a turn needs its core."""
        alarm = Alarm()
        with self._lock:
            self._alarms.append(alarm)
        try:
            with self.background(seconds_to_answer, seconds) as budget, alarm.heeded():
                yield replace(budget, alarm=alarm)
        finally:
            with self._lock:
                if not alarm.has_rung:
                    self._alarms.remove(alarm)
        if alarm.has_rung:
            raise _busy()


def _busy() -> ServiceError:
    return unavailable(say("The computer is busy with live games."))


def clock_allowance(view: Json) -> float:
    """The seconds that the mover can spare from its clock for this turn."""
    clock, left_ms = view["options"]["clock"], view["seats"][view["you"]]["clock_ms"]
    if not clock or left_ms is None:
        return float("inf")
    share = TURN_LIMIT_SHARE if clock.get("turn_seconds") else 1 / TURNS_IN_A_BANK
    return max(0.0, float(left_ms) / 1000 * share / STRETCH)


def _budget(seconds: float, seconds_to_answer: float) -> Budget:
    wall_seconds = min(STRETCH * seconds, DEADLINE_SHARE * seconds_to_answer)
    return Budget(seconds, time.monotonic() + wall_seconds)
