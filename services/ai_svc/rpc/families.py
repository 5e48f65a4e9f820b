"""The computer players of a hall whose family setting is on."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from weakref import WeakKeyDictionary

from ai_svc.computer import Computer
from ai_svc.rpc.library import awaited
from letterhall.runtime.errors import ServiceError

MAX_WORDS = 1000


class Families:
    """One for each list that is in memory, made again when the hall's own words change."""

    def __init__(self) -> None:
        self._players = WeakKeyDictionary[Computer, tuple[frozenset[str], Future[Computer]]]()
        self._lock = threading.Lock()
        self._builder = ThreadPoolExecutor(1, "families")

    def computer(self, plain: Computer, own_words: Sequence[str]) -> Computer:
        if len(own_words) > MAX_WORDS:
            raise ServiceError("bad_request", f"Name at most {MAX_WORDS:,} words to avoid.")
        wanted = frozenset(own_words)
        with self._lock:
            words, future = self._players.get(plain, (None, None))
            is_new = words != wanted
            if future is None or is_new or (future.done() and future.exception()):
                future = self._builder.submit(_prepare, plain, wanted)
                self._players[plain] = wanted, future
        return awaited(future, is_new)


def _prepare(plain: Computer, own_words: frozenset[str]) -> Computer:
    computer = plain.for_family(own_words)
    computer.warm()
    return computer
