"""Health probes. They are answered in the event loop, so busy threads cannot fail them."""

import asyncio

import grpc
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from letterhall.runtime.errors import ServiceError, unavailable
from letterhall.sentences import all_of, say

PATHS = ("/healthz", "/readyz", "/readyz/web")
# The game service reports this as serving while all its parts are, and each under its own name.
_PLAY = "letterhall.play"
_PARTS = ("database", "lexicon", "ai")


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
            await self._check_hall()

    async def _check_hall(self) -> None:
        try:
            if await self._is_serving(_PLAY):
                return
        except ServiceError as error:
            error.details["down"] = ["game"]
            raise
        # A game service of the last release knows no parts, and so names none.
        checks = (self._is_serving(f"{_PLAY}.{part}") for part in _PARTS)
        found = await asyncio.gather(*checks, return_exceptions=True)
        down = [part for part, serving in zip(_PARTS, found, strict=True) if serving is False]
        if down:
            refusal = unavailable(say("Not ready: {parts}.", parts=all_of(down)))
        else:
            refusal = unavailable(say("The database, the lexicon or the AI is not ready."))
        refusal.details["down"] = down
        raise refusal

    async def _is_serving(self, name: str) -> bool:
        request = HealthCheckRequest(service=name)
        reply = await self._health.Check(request, timeout=2)  # type: ignore[attr-defined]
        return bool(reply.status == HealthCheckResponse.SERVING)
