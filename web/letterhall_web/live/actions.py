"""An action that comes up a socket. It is read, counted and logged as a `POST` of it is."""

import time
from typing import Any

from letterhall.runtime import logs
from letterhall.runtime.errors import ServiceError
from letterhall.sentences import say
from letterhall.v1.game_pb2 import SubmitActionRequest, WatchRequest
from letterhall_web import errors
from letterhall_web.api.bodies import read_body
from letterhall_web.api.operations import OPERATIONS, PREFIX
from letterhall_web.live.upstream import Upstream
from letterhall_web.metrics import Metrics

_SUBMIT = next(each for each in OPERATIONS if each.rpc_name == "SubmitAction")
_ROUTE = PREFIX + _SUBMIT.path.replace("{", "<").replace("}", ">")


async def submit(
    action: Any, subject: WatchRequest, address: str, upstream: Upstream, metrics: Metrics
) -> int:
    """Acts as the socket's player in its game. Returns the version that holds the action."""
    started, status = time.perf_counter(), 200
    with logs.request() as trace_id:
        try:
            request = WatchRequest(
                action=_read(action, subject),
                player_token=subject.player_token,
                client_address=address,
                trace_id=trace_id,
            )
            return await upstream.act(request)
        except ServiceError as error:
            status = errors.status_of(error)
            raise
        finally:
            metrics.record(_ROUTE, "SOCKET", status, time.perf_counter() - started)


def _read(action: Any, subject: WatchRequest) -> SubmitActionRequest:
    if not subject.game_id:
        raise errors.bad_request(say("Only a game's socket takes actions."))
    if not isinstance(action, dict):
        raise errors.bad_request(say("An action must be a JSON object."))
    return SubmitActionRequest(game_id=subject.game_id, **read_body(_SUBMIT, action))
