"""Puts the policy in front of every method of a servicer."""

import inspect
from collections.abc import AsyncIterator
from contextlib import aclosing
from contextvars import ContextVar
from typing import Any

from game_svc.model.access import ANYONE
from game_svc.model.errors import forbidden, unauthenticated
from game_svc.model.player import Session
from game_svc.players.door import Door
from game_svc.players.sessions import SESSION_ENDED
from game_svc.rpc.callers import Context, caller_of
from game_svc.rpc.policy import NEEDS
from letterhall.runtime.calls import Behaviour
from letterhall.sentences import say

# `actions.submit` applies the policy to a remembered session, so that a move reads nothing.
_JUDGED_AT_ITS_OWN_DOOR = "SubmitAction"

_admitted: ContextVar[Session | None] = ContextVar("admitted")


def viewer_of(context: Context) -> Session | None:
    """Who the guard let in. A caller without a token is a watcher; one with a dead one is told."""
    session = _admitted.get()
    if session is None and caller_of(context).token_hash:
        raise unauthenticated(SESSION_ENDED)
    return session


def session_of(context: Context) -> Session:
    """As `viewer_of`, for a call that needs a session."""
    if session := viewer_of(context):
        return session
    raise unauthenticated()


class Guarded:
    """Stands in for a servicer when its methods are registered."""

    def __init__(self, servicer: object, door: Door) -> None:
        self._servicer = servicer
        self._door = door

    def __getattr__(self, name: str) -> Behaviour:
        method: Behaviour = getattr(self._servicer, name)
        need = NEEDS.get(name)
        if need == ANYONE or name == _JUDGED_AT_ITS_OWN_DOOR:
            return method

        async def admit(context: Context) -> None:
            if need is None:
                raise forbidden(say("Nobody may make this call."))
            _admitted.set(await self._door.admit(need, caller_of(context)))

        async def unary(request: Any, context: Context) -> Any:
            await admit(context)
            return await method(request, context)

        async def stream(request: Any, context: Context) -> AsyncIterator[Any]:
            await admit(context)
            async with aclosing(method(request, context)) as responses:
                async for response in responses:
                    yield response

        return stream if inspect.isasyncgenfunction(method) else unary
