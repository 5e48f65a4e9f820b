"""The threads that answer a gRPC server's calls."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue
from typing import Any


class BoundedPool(ThreadPoolExecutor):
    """A fixed set of threads that knows when `backlog` calls are already waiting.

    gRPC insists on the base class, but none of it runs: its locks and its count of idle threads
    cost more than checking a move's words does.
    """

    def __init__(self, threads: int, backlog: int) -> None:
        self._backlog = backlog
        self._lock = threading.Lock()
        self._waiting: deque[Callable[[], None]] = deque()
        self._idle: list[SimpleQueue[Callable[[], None]]] = [SimpleQueue() for _ in range(threads)]
        for number, inbox in enumerate(self._idle):
            name = f"rpc-{number}"
            threading.Thread(target=self._work, args=[inbox], name=name, daemon=True).start()

    @property
    def is_full(self) -> bool:
        return not self._idle and len(self._waiting) >= self._backlog

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        job = partial(_settle, future, partial(function, *args, **kwargs))
        with self._lock:
            if self._idle:
                self._idle.pop().put(job)  # The thread that worked last has the warmest cache.
            else:
                self._waiting.append(job)
        return future

    def _work(self, inbox: SimpleQueue[Callable[[], None]]) -> None:
        while True:
            inbox.get()()
            with self._lock:
                if self._waiting:
                    inbox.put(self._waiting.popleft())
                else:
                    self._idle.append(inbox)


def _settle(future: Future[Any], call: Callable[[], object]) -> None:
    try:
        future.set_result(call())
    except Exception as error:
        future.set_exception(error)
