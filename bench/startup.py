"""How soon `letterhall serve` is ready, how much memory it takes, and how soon it heals."""

import os
import signal
import statistics
import tempfile
import time
from pathlib import Path

import psutil

from tests.support.api import Refused
from tests.support.games import play_the_computer
from tests.support.processes import Hall, fetch
from tests.support.waiting import wait_until

LATER_STARTS = 3


def family(hall: Hall) -> list[psutil.Process]:
    parent = psutil.Process(hall.pid)
    return [parent, *parent.children(recursive=True)]


def timed_start(folder: Path) -> tuple[Hall, float, float]:
    """A ready hall, and the seconds and CPU seconds that it took."""
    started = time.perf_counter()
    hall = Hall(folder)
    seconds = time.perf_counter() - started
    return hall, seconds, sum(sum(process.cpu_times()[:2]) for process in family(hall))


def seconds_to_heal(hall: Hall, service: str) -> float:
    """From kill -9 until the computer has answered a move in a new game."""
    started, victim = time.perf_counter(), hall.pids()[service]
    os.kill(victim, signal.SIGKILL)
    wait_until(lambda: hall.pids().get(service, victim) != victim)
    wait_until(lambda: fetch(hall.metrics_urls[service]))
    wait_until(lambda: can_play(hall))
    return time.perf_counter() - started


def can_play(hall: Hall) -> bool:
    try:
        return bool(fetch(f"{hall.url}/readyz") and play_the_computer(hall.url, turns=2))
    except Refused:
        return False


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        starts = []
        for _ in range(1 + LATER_STARTS):
            hall, *cost = timed_start(Path(name))
            starts.append(cost)
            hall.stop()
        later = [statistics.median(column) for column in zip(*starts[1:], strict=True)]
        print("First start:  {:.1f} s ({:.1f} s of CPU)".format(*starts[0]))
        print("Later starts: {:.1f} s ({:.1f} s of CPU); the target is 5 s".format(*later))

        with Hall(Path(name), "--no-rate-limits") as hall:
            play_the_computer(hall.url)
            resident = sum(process.memory_info().rss for process in family(hall)) / 1e6
            print(f"Resident after a game, in all: {resident:.0f} MB; the target is 500 MB")
            for service, pid in hall.pids().items():
                processes = [psutil.Process(pid), *psutil.Process(pid).children()]
                resident = sum(process.memory_info().rss for process in processes) / 1e6
                healed = seconds_to_heal(hall, service)
                print(
                    f"  {service:<8} {resident:4.0f} MB; play resumes {healed:.1f} s after kill -9"
                )


if __name__ == "__main__":
    main()
