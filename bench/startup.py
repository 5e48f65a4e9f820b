"""How soon `letterhall serve` is ready, how much memory it takes, and how soon it heals."""

import os
import signal
import statistics
import tempfile
import time
from pathlib import Path

import psutil

from letterhall.rules import RULE_SETS
from tests.support.api import Player, start_game
from tests.support.games import play_on
from tests.support.processes import Hall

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


def megabytes(processes: list[psutil.Process]) -> float:
    """Resident memory. Pages that processes share count once for each."""
    return sum(process.memory_info().rss for process in processes) / 1e6


def seconds_to_resume(hall: Hall, service: str) -> float:
    """From kill -9 while the computer thinks, until it has answered that move and the next."""
    player = Player.guest(hall.url)
    game = start_game(player, computers=["master"])
    player.move(play_on(player, game, turns=0))
    started = time.perf_counter()
    os.kill(hall.pids()[service], signal.SIGKILL)
    play_on(player, game, turns=2)
    hall.wait_ready()
    return time.perf_counter() - started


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
            print(f"Resident when ready: {megabytes(family(hall)):.0f} MB; the target is 500 MB")
            player = Player.guest(hall.url)
            for rules in RULE_SETS:
                play_on(player, start_game(player, rules=rules, computers=["master"]), turns=2)
            print(f"After playing each game against the master: {megabytes(family(hall)):.0f} MB")
            sizes = {
                service: megabytes([psutil.Process(pid), *psutil.Process(pid).children()])
                for service, pid in hall.pids().items()
            }
            for service, size in sizes.items():
                seconds = seconds_to_resume(hall, service)
                print(f"  {service:<8} {size:4.0f} MB; play resumes {seconds:.1f} s after kill -9")


if __name__ == "__main__":
    main()
