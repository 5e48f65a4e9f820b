"""A pool of threads for Flask, with a short queue before it."""

import asyncio
from wsgiref.types import WSGIApplication

from letterhall.runtime.errors import ServiceError, unavailable
from letterhall.sentences import say
from letterhall_web.asgi import Scope, Send
from letterhall_web.metrics import Metrics
from letterhall_web.server.bridge import Bridge

WAITING_PER_THREAD = 32
WAIT_SECONDS = 3.0


class Lane:
    def __init__(self, app: WSGIApplication, threads: int, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics
        self._bridge = Bridge(app, threads)
        self._threads = asyncio.Semaphore(threads)
        self._places = threads * WAITING_PER_THREAD

    async def handle(self, scope: Scope, body: bytes, send: Send) -> None:
        if self._threads.locked():
            await self._queue()
        else:
            await self._threads.acquire()
        try:
            await self._bridge.answer(scope, body, send)
        finally:
            self._threads.release()

    async def _queue(self) -> None:
        if not self._places:
            raise self._shed()
        self._places -= 1
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                await self._threads.acquire()
        except TimeoutError:
            raise self._shed() from None
        finally:
            self._places += 1

    def _shed(self) -> ServiceError:
        self._metrics.shed.inc()
        return unavailable(say("The server is busy. Try again in a moment."))
