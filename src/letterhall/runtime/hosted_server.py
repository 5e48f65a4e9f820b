"""An `AioServer` on an event loop of its own, for a process that has no other use for one."""

import asyncio
import signal
import sys
import threading
import time
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

import uvloop

from letterhall.runtime import supervision
from letterhall.runtime.aio_server import STOP_SIGNALS, AioServer
from letterhall.runtime.metrics import serve_metrics
from letterhall.runtime.settings import GrpcSettings

Result = TypeVar("Result")


class HostedServer:
    """Call it from plain code. `make` is called inside the loop."""

    def __init__(self, settings: GrpcSettings, make: Callable[[], AioServer]) -> None:
        async def made() -> AioServer:
            return make()

        self._settings = settings
        self._loop = uvloop.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="grpc", daemon=True)
        self._thread.start()
        self._server = self._await(made())

    def run(self, prepare: Callable[[], object] | None = None) -> None:
        """Be this process: alive while `prepare` runs, then ready, until SIGTERM or Ctrl-C."""
        serve_metrics(self._settings)
        self._loop.call_soon_threadsafe(supervision.answer_from_this_loop)
        self.start(ready=False)
        try:
            for number in STOP_SIGNALS:
                signal.signal(number, _exit_once)
            if prepare:
                prepare()
            self.set_ready(True)
            while True:
                time.sleep(1)  # A signal that lands on another thread does not end a longer wait.
        finally:
            self.stop()

    def start(self, *, ready: bool = True) -> int:
        """Begin serving, and return the port."""
        return self._await(self._server.start(ready=ready))

    def set_ready(self, ready: bool) -> None:
        self._await(self._server.set_ready(ready))

    def stop(self) -> None:
        if self._thread.is_alive():
            self._await(self._server.stop())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()

    def _await(self, work: Coroutine[Any, Any, Result]) -> Result:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()


def _exit_once(_number: int, _frame: object) -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    sys.exit()
