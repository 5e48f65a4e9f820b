"""Plays games on several processes."""

import atexit
import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, ProcessPoolExecutor, wait
from contextlib import closing
from itertools import islice

from ai_svc.arena.match import ArenaError, Match, Scoresheet
from ai_svc.arena.umpire import Umpire
from ai_svc.computer import Computer
from ai_svc.words.word_list import EngineWords
from letterhall.rules import RuleSet

_umpire: Umpire  # A worker's own.


def play(
    match: Match, computer: Computer, numbers: Sequence[int], jobs: int
) -> Generator[Scoresheet, None, None]:
    """The games with these numbers, as they end. No game depends on which process plays it."""
    jobs = min(jobs, len(numbers))
    if jobs <= 1:
        with closing(Umpire(match, computer)) as umpire:
            yield from map(umpire.play, numbers)
        return

    computer.warm()  # Once, into the cache that the workers share.
    setting = match, computer.words, dict(computer.rule_sets)
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _sit_down, setting)
    waiting = iter(numbers)
    try:
        running = {pool.submit(_play, number) for number in islice(waiting, 2 * jobs)}
        while running:
            ended, running = wait(running, return_when=FIRST_COMPLETED)
            running |= {pool.submit(_play, number) for number in islice(waiting, len(ended))}
            yield from (game.result() for game in ended)
    except BaseException as error:
        # Nobody wants to wait for games that will not be kept.
        for worker in multiprocessing.active_children():
            worker.terminate()
        if isinstance(error, BrokenExecutor):
            raise ArenaError(
                "A worker was killed, perhaps for memory. Try fewer --jobs."
            ) from error
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _sit_down(match: Match, words: EngineWords, rule_sets: Mapping[str, RuleSet]) -> None:
    global _umpire
    signal.signal(signal.SIGINT, lambda *_: None)  # The parent stops us.
    _umpire = Umpire(match, Computer(words, rule_sets))
    atexit.register(_umpire.close)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(number: int) -> Scoresheet:
    return _umpire.play(number)
