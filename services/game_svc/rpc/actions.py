"""The two doors by which an action comes in: a call of its own, and a message on a stream."""

import time

from grpc import StatusCode

from game_svc.hall import Hall
from game_svc.model.player import Caller, Session, hash_token
from game_svc.model.table import Table
from game_svc.rpc.callers import given
from game_svc.rpc.policy import NEEDS
from game_svc.support.limits import network_of
from game_svc.tables.actions import Submission
from letterhall import wire
from letterhall.rules import Refusal
from letterhall.runtime import logs
from letterhall.runtime.calls import RPC_SECONDS
from letterhall.runtime.errors import Refused, ServiceError
from letterhall.runtime.status import STATUS_OF_CODE
from letterhall.sentences import say
from letterhall.v1.game_pb2 import SubmitActionRequest, WatchRequest, WatchResponse


async def submit(hall: Hall, caller: Caller, request: SubmitActionRequest) -> tuple[Table, Session]:
    need, session = NEEDS["SubmitAction"], hall.sessions.remembered(caller)
    if session is None or hall.door.refusal(need, session):
        session = await hall.door.admit(need, caller)
        assert session, "the policy asks for one"
    sent = Submission(
        request.game_id,
        wire.action_from_message(request.action),
        request.request_id,
        given(request, "turn"),
        given(request, "seat"),
    )
    return await hall.actions.submit(caller, session.player, sent), session


async def answer(hall: Hall, request: WatchRequest) -> WatchResponse:
    """It is timed as the call is."""
    token, numbers = request.player_token, [request.subscription]
    caller = Caller(hash_token(token) if token else None, network_of(request.client_address))
    started, status = time.perf_counter(), StatusCode.OK
    with logs.request(request.trace_id):
        try:
            table, _ = await submit(hall, caller, request.action)
            response = WatchResponse(subscriptions=numbers, stored_version=table.version)
        except Exception as error:
            refusal = _as_refusal(error)
            status = STATUS_OF_CODE.get(refusal.code, StatusCode.FAILED_PRECONDITION)
            response = WatchResponse(subscriptions=numbers, error=wire.error_message(refusal))
        seconds = time.perf_counter() - started
        RPC_SECONDS.labels("SubmitAction", "unary", status.name).observe(seconds)
        if status is not StatusCode.OK:  # The front end logs every move.
            logs.log_call("rpc", method="SubmitAction", code=status.name)
    return response


def _as_refusal(error: Exception) -> Refused:
    if isinstance(error, ServiceError | Refusal):
        return error
    logs.log.error("call crashed", method="SubmitAction", exc_info=error)
    return ServiceError("internal", say("Something went wrong on our side."))
