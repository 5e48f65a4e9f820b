"""A gRPC server on threads, which costs the least for each call."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NoReturn

import grpc
from grpc import StatusCode
from grpc_health.v1 import health_pb2_grpc

from letterhall.runtime import listening
from letterhall.runtime.calls import Behaviour, Handlers, Method, too_busy
from letterhall.runtime.logs import log
from letterhall.runtime.metrics import serve_metrics
from letterhall.runtime.pool import BoundedPool
from letterhall.runtime.security import Gate, LimitedToken
from letterhall.runtime.settings import GrpcSettings
from letterhall.runtime.threaded_health import ThreadedHealth

STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)


class ThreadedServer:
    """Serves one servicer on `threads` threads. Up to `backlog` calls wait; the rest are refused.

    A servicer refuses by raising `ServiceError` or one of `refusals`, never by `context.abort`.
    """

    def __init__(
        self,
        settings: GrpcSettings,
        add_to_server: Callable[[Any, Any], None],
        servicer: object,
        *,
        threads: int,
        backlog: int,
        limited_token: LimitedToken | None = None,
        refusals: tuple[type[Exception], ...] = (),
    ) -> None:
        self._settings = settings
        gate = Gate(settings, limited_token)
        handlers = Handlers(add_to_server, servicer)
        self._service = handlers.service
        methods = [Method(name, h, gate, refusals) for name, h in handlers.by_name.items()]

        # Health, reflection and refusals run on threads of their own, which work cannot fill.
        self._server = grpc.server(
            ThreadPoolExecutor(4, "housekeeping"), options=listening.server_options(settings)
        )
        self._server.add_generic_rpc_handlers(
            [_Router(self._service, methods, BoundedPool(threads, backlog))]
        )
        self._health = ThreadedHealth()
        self._health.set(listening.LIVENESS, True)
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)

    def run(self, prepare: Callable[[], object] | None = None) -> None:
        """Be this process: alive while `prepare` runs, then ready, until SIGTERM or Ctrl-C."""
        serve_metrics(self._settings)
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
        self.set_ready(ready)
        port = listening.listen(self._server, [self._service], self._settings)
        self._server.start()
        return port

    def set_ready(self, ready: bool) -> None:
        """Our channels send no calls to a server that is not ready."""
        for name in ("", self._service):
            self._health.set(name, ready)

    def stop(self) -> None:
        """Report not ready, pause for callers to notice, let calls finish, and stop."""
        self.set_ready(False)
        time.sleep(self._settings.drain_seconds)
        self._server.stop(self._settings.grace_seconds).wait()
        log.info("stopped")


def _exit_once(_number: int, _frame: object) -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    sys.exit()


class _Router(grpc.GenericRpcHandler):
    """Sends a call to the pool or, if that is full, to a quick refusal.

    gRPC's own `maximum_concurrent_rpcs` would refuse health checks too.
    """

    def __init__(self, service: str, methods: list[Method], pool: BoundedPool) -> None:
        self._pool = pool
        self._working = {}
        self._refusing = {}
        for method in methods:
            path = f"/{service}/{method.name}"
            work = _bracketed(method, method.behaviour)
            work.experimental_thread_pool = pool  # type: ignore[attr-defined]
            self._working[path] = method.handled_by(work)
            self._refusing[path] = method.handled_by(_bracketed(method, _refuse))

    def service(self, details: grpc.HandlerCallDetails) -> Any:
        return (self._refusing if self._pool.is_full else self._working).get(details.method)


def _refuse(_request: object, _context: object) -> None:
    raise too_busy()


def _bracketed(method: Method, behaviour: Behaviour) -> Behaviour:
    # Not one shared context manager, which would cost a word check a twentieth of its time.
    def unary(request: object, context: grpc.ServicerContext) -> object:
        started = time.perf_counter()
        try:
            method.begin(context)
            reply = behaviour(request, context)
        except Exception as error:
            _abort(method, error, context, started)
        method.end(StatusCode.OK, started)
        return reply

    def stream(request: object, context: grpc.ServicerContext) -> Iterator[object]:
        started = time.perf_counter()
        try:
            method.begin(context)
            yield from behaviour(request, context)
        except GeneratorExit:
            method.end(StatusCode.CANCELLED, started)
            raise
        except Exception as error:
            _abort(method, error, context, started)
        method.end(StatusCode.OK, started)

    return stream if method.is_stream else unary


def _abort(
    method: Method, error: Exception, context: grpc.ServicerContext, started: float
) -> NoReturn:
    code, message, trailers = method.status_of(error, context)
    method.end(code, started)
    context.set_trailing_metadata(trailers)
    context.abort(code, message)
