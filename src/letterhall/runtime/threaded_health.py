"""The health service of a threaded server.

The one in `grpcio-health-checking` can hang the whole server. It holds a lock while it waits for
gRPC's polling thread to send a status, and that thread takes the same lock when a watcher leaves.
"""

import threading
from collections.abc import Callable

import grpc
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthServicer

from letterhall.runtime.listening import health_status

Send = Callable[[HealthCheckResponse], None]


class ThreadedHealth(HealthServicer):
    def __init__(self) -> None:
        self._replies: dict[str, HealthCheckResponse] = {}
        self._watchers: dict[Send, str] = {}
        # Keeps each watcher's statuses in order. A check and a leaving watcher never take it.
        self._sending = threading.Lock()

    def set(self, name: str, serving: bool) -> None:
        with self._sending:
            self._replies[name] = reply = HealthCheckResponse(status=health_status(serving))
            for send, watched in self._watchers.copy().items():
                if watched == name:
                    send(reply)

    def Check(
        self, request: HealthCheckRequest, context: grpc.ServicerContext
    ) -> HealthCheckResponse:
        if request.service not in self._replies:
            context.abort(grpc.StatusCode.NOT_FOUND, "There is no such service.")
        return self._replies[request.service]

    def Watch(  # type: ignore[override]
        self, request: HealthCheckRequest, context: grpc.ServicerContext, send: Send
    ) -> None:
        def forget() -> None:
            del self._watchers[send]

        unknown = HealthCheckResponse(status=HealthCheckResponse.SERVICE_UNKNOWN)
        with self._sending:
            self._watchers[send] = request.service
            if context.add_callback(forget):
                send(self._replies.get(request.service, unknown))
            else:
                forget()

    # gRPC then passes `send`, and an open stream holds no thread.
    Watch.experimental_non_blocking = True  # type: ignore[attr-defined]
