"""The gRPC server of every service."""

import asyncio
import inspect
import signal
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from contextvars import copy_context
from typing import Any

import grpc
from grpc import StatusCode
from grpc_health.v1 import health, health_pb2_grpc

from letterhall.runtime import listening, supervision
from letterhall.runtime.calls import Behaviour, Handlers, Method, too_busy
from letterhall.runtime.errors import unavailable
from letterhall.runtime.logs import log
from letterhall.runtime.metrics import serve_metrics
from letterhall.runtime.security import Gate, LimitedToken
from letterhall.runtime.settings import GrpcSettings
from letterhall.sentences import say

STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)


class AioServer:
    """Serves `max_calls` unary calls at a time. Make it inside the event loop.

    A servicer refuses by raising `ServiceError` or one of `refusals`, never by `context.abort`.
    When the server stops, its streams end at once as `unavailable`, so that callers move on.

    Given `threads`, methods that are not `async` run on that many, and may block. A stream of
    that kind must end by itself: it counts as a call, and is let finish.
    """

    def __init__(
        self,
        settings: GrpcSettings,
        servicers: Iterable[tuple[Callable[[Any, Any], None], object]],
        *,
        max_calls: int,
        max_streams: int = 1000,
        threads: int = 0,
        limited_token: LimitedToken | None = None,
        refusals: tuple[type[Exception], ...] = (),
    ) -> None:
        self._settings = settings
        self._calls_left = max_calls
        self._max_streams = max_streams
        self._streams: set[asyncio.Task[Any]] = set()
        self._stopping = False
        self._pool = ThreadPoolExecutor(threads, "rpc") if threads else None
        gate = Gate(settings, limited_token)
        self._server = grpc.aio.server(options=listening.server_options(settings))
        self._services = []
        for add_to_server, servicer in servicers:
            handlers = Handlers(add_to_server, servicer)
            methods = [Method(name, h, gate, refusals) for name, h in handlers.by_name.items()]
            bracketed = {m.name: m.handled_by(self._bracketed(m)) for m in methods}
            self._server.add_generic_rpc_handlers(
                [grpc.method_handlers_generic_handler(handlers.service, bracketed)]
            )
            self._services.append(handlers.service)
        self._health = health.aio.HealthServicer()
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)

    async def run(self) -> None:
        """Be this process: serve until SIGTERM or Ctrl-C."""
        told_to_stop = asyncio.Event()
        for number in STOP_SIGNALS:
            asyncio.get_running_loop().add_signal_handler(number, told_to_stop.set)
        serve_metrics(self._settings)
        supervision.answer_from_this_loop()
        await self.start()
        try:
            await told_to_stop.wait()
        finally:
            await self.stop()

    async def start(self, *, ready: bool = True) -> int:
        """Begin serving, and return the port."""
        await self.set_health(listening.LIVENESS, True)
        await self.set_ready(ready)
        port = listening.listen(self._server, self._services, self._settings)
        await self._server.start()
        return port

    async def set_ready(self, ready: bool) -> None:
        """Our channels send no calls to a server that is not ready."""
        for name in ("", *self._services):
            await self.set_health(name, ready)

    async def set_health(self, name: str, serving: bool) -> None:
        await self._health.set(name, listening.health_status(serving))

    async def stop(self) -> None:
        """Report not ready, pause for callers to notice, let calls finish, and stop."""
        await self.set_ready(False)
        await asyncio.sleep(self._settings.drain_seconds)
        self._stopping = True
        for stream in self._streams:
            stream.cancel()
        await self._server.stop(self._settings.grace_seconds)
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        log.info("stopped")

    def _bracketed(self, method: Method) -> Behaviour:
        answer, behaviour = self._stream if method.is_stream else self._unary, method.behaviour
        is_async = inspect.iscoroutinefunction(behaviour) or inspect.isasyncgenfunction(behaviour)
        if self._pool and not is_async:
            answer, behaviour = self._unary, _on_threads(method, self._pool)

        async def call(request: object, context: Any) -> object:
            started, code = time.perf_counter(), StatusCode.CANCELLED
            try:
                method.begin(context)
                response = await answer(behaviour, request, context)
                code = StatusCode.OK
                return response
            except Exception as error:
                if context.done() and isinstance(error, grpc.aio.BaseError):
                    return None  # A write to a caller who has gone.
                code, message, trailers = method.status_of(error, context)
                return await context.abort(code, message, trailers)
            finally:
                method.end(code, started)

        return call

    async def _unary(self, behaviour: Behaviour, request: object, context: Any) -> object:
        if not self._calls_left:
            raise too_busy()
        self._calls_left -= 1
        try:
            return await behaviour(request, context)
        finally:
            self._calls_left += 1

    async def _stream(self, behaviour: Behaviour, request: object, context: Any) -> None:
        if self._stopping or len(self._streams) >= self._max_streams:
            raise too_busy()
        task = asyncio.create_task(_write_all(behaviour(request, context), context))
        self._streams.add(task)
        try:
            await task
        except asyncio.CancelledError:
            if self._stopping and not context.done():
                raise unavailable(say("The server is restarting.")) from None
            raise
        finally:
            self._streams.discard(task)


def _on_threads(method: Method, pool: ThreadPoolExecutor) -> Behaviour:
    def run(work: Behaviour, *arguments: Any) -> "asyncio.Future[Any]":
        context = copy_context()
        return asyncio.wrap_future(pool.submit(lambda: context.run(work, *arguments)))

    async def unary(request: object, context: Any) -> object:
        return await run(method.behaviour, request, context)

    async def stream(request: object, context: Any) -> None:
        responses = method.behaviour(request, context)
        while (response := await run(next, responses, None)) is not None:
            await context.write(response)

    return stream if method.is_stream else unary


async def _write_all(responses: Any, context: Any) -> None:
    """Run a streaming method, which either yields its responses or writes them itself."""
    if not inspect.isasyncgen(responses):
        await responses
        return
    async with aclosing(responses):
        async for response in responses:
            await context.write(response)
