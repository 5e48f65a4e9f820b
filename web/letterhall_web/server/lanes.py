"""A pool of threads for Flask, with a short queue before it."""

import asyncio
import io
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from a2wsgi import WSGIMiddleware

from letterhall.runtime.errors import ServiceError, unavailable
from letterhall_web.server.asgi import Receive, Scope, Send
from letterhall_web.server.metrics import Metrics

WAITING_PER_THREAD = 32
WAIT_SECONDS = 3.0


class Lane:
    def __init__(self, app: WSGIApplication, threads: int, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics
        self._asgi: Any = WSGIMiddleware(self._wsgi, workers=threads)  # type: ignore[arg-type]
        self._threads = asyncio.Semaphore(threads)
        self._places = threads * WAITING_PER_THREAD

    async def handle(self, scope: Scope, receive: Receive, send: Send, body: bytes) -> None:
        if self._threads.locked():
            await self._queue()
        else:
            await self._threads.acquire()
        scope["body"] = body
        try:
            await self._asgi(scope, receive, send)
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
        return unavailable("The server is busy. Try again in a moment.")

    def _wsgi(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Hand Flask the body that has been read, however it was framed."""
        body = environ["asgi.scope"]["body"]
        environ["wsgi.input"] = io.BytesIO(body)
        environ["wsgi.input_terminated"] = True
        return self._app(environ, start_response)
