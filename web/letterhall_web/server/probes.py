"""Health probes. They are answered in the event loop, so busy threads cannot fail them."""

import grpc
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from letterhall.runtime.errors import unavailable
from letterhall.sentences import say

PATHS = ("/healthz", "/readyz", "/readyz/web")
# The game service reports this as serving while its database, the lexicon and the AI are all up.
_PLAY = HealthCheckRequest(service="letterhall.play")


class Probes:
    """`/readyz/web` is for load balancers. It ignores the other services, because a front end
    taken out of rotation could not tell players what is down, or let them play what still works.
    """

    def __init__(self, channel: grpc.aio.Channel) -> None:
        self._health = HealthStub(channel)
        self.draining = False

    async def check(self, path: str) -> None:
        """Raise `ServiceError` unless the probe at `path` passes."""
        if path != "/healthz" and self.draining:
            raise unavailable(say("This server is stopping."))
        if path == "/readyz":
            reply = await self._health.Check(_PLAY, timeout=2)  # type: ignore[attr-defined]
            if reply.status != HealthCheckResponse.SERVING:
                raise unavailable(say("The database, the lexicon or the AI is not ready."))
