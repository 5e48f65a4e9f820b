"""What a server does round each call: check the token, take the request id, time it, log it."""

import time
from collections.abc import Callable
from typing import Any, cast

import grpc
from grpc import StatusCode
from prometheus_client import Histogram

from letterhall.runtime import logs
from letterhall.runtime.errors import Refused, ServiceError, unavailable
from letterhall.runtime.logs import log
from letterhall.runtime.metrics import SECONDS_BUCKETS
from letterhall.runtime.security import TOKEN_KEY, Gate
from letterhall.runtime.status import Status, to_status
from letterhall.sentences import say

RPC_SECONDS = Histogram(
    "letterhall_rpc_duration_seconds",
    "How long each gRPC call took to answer, or each stream stayed open.",
    ["method", "kind", "code"],
    buckets=SECONDS_BUCKETS,
)

Behaviour = Callable[..., Any]


def too_busy() -> ServiceError:
    return unavailable(say("The server is busy. Try again in a moment."))


class _TurnedAway(Exception):
    """The caller lacks the token for this method."""


class Method:
    """One method of a service. A server brackets each call of it with `begin` and `end`."""

    def __init__(
        self, name: str, handler: Any, gate: Gate, refusals: tuple[type[Exception], ...]
    ) -> None:
        self.name = name
        self.is_stream: bool = handler.response_streaming
        self._handler = handler
        self._shape = "_".join(
            "stream" if streaming else "unary"
            for streaming in (handler.request_streaming, handler.response_streaming)
        )
        self.behaviour: Behaviour = getattr(handler, self._shape)
        self._gate = gate
        self._refusals: tuple[type[Exception], ...] = (ServiceError, *refusals)
        self._kind = "stream" if self.is_stream else "unary"
        self._ok_seconds = self._seconds(StatusCode.OK)
        # A series that first appears at 1 hides that first failure from rate().
        self._seconds(StatusCode.INTERNAL)
        self._seconds(StatusCode.UNAVAILABLE)

    def handled_by(self, behaviour: Behaviour) -> "grpc.RpcMethodHandler[Any, Any]":
        return cast(
            "grpc.RpcMethodHandler[Any, Any]", self._handler._replace(**{self._shape: behaviour})
        )

    def begin(self, context: Any) -> None:
        """Take the call's request id, and raise if its caller is not welcome."""
        offered = ""
        for key, value in context.invocation_metadata():
            if key == TOKEN_KEY:
                offered = value
            elif key == logs.REQUEST_ID_KEY and logs.is_request_id(value):
                logs.request_id.set(value)  # gRPC runs each call in a context of its own.
        if objection := self._gate.objection(self.name, offered):
            raise _TurnedAway(*objection)

    def status_of(self, error: Exception, context: Any) -> Status:
        """What to tell the caller of a call that raised."""
        if isinstance(error, self._refusals):
            return to_status(cast(Refused, error))
        if isinstance(error, _TurnedAway):
            log.warning("call without the token", method=self.name, peer=context.peer())
            return error.args[0], error.args[1], ()
        log.error("call crashed", method=self.name, exc_info=error)
        return to_status(ServiceError("internal", say("Something went wrong on our side.")))

    def end(self, code: StatusCode, started: float) -> None:
        seconds = time.perf_counter() - started
        (self._ok_seconds if code is StatusCode.OK else self._seconds(code)).observe(seconds)
        logs.log_call("rpc", method=self.name, code=code.name, ms=round(seconds * 1000, 2))

    def _seconds(self, code: StatusCode) -> Histogram:
        return RPC_SECONDS.labels(self.name, self._kind, code.name)


class Handlers:
    """Stands in for a server, to learn what a generated `add_..._to_server` would register."""

    def __init__(self, add_to_server: Callable[[Any, Any], None], servicer: object) -> None:
        self.service = ""
        self.by_name: dict[str, Any] = {}
        add_to_server(servicer, self)

    def add_generic_rpc_handlers(self, _handlers: object) -> None:
        """Generated code registers everything twice; the other way names the methods."""

    def add_registered_method_handlers(self, service: str, handlers: dict[str, Any]) -> None:
        self.service, self.by_name = service, handlers
