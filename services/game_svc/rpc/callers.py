"""Reads who is calling from a call's metadata."""

from typing import Any

import grpc

from game_svc.model.player import Caller, hash_token
from game_svc.support.limits import network_of

TOKEN_KEY = "player-token"
ADDRESS_KEY = "client-address"
BROWSER_KEY = "client-browser"

Context = grpc.aio.ServicerContext[Any, Any]


def caller_of(context: Context) -> Caller:
    token, address, browser = "", "", ""
    for key, value in context.invocation_metadata() or ():
        if key == TOKEN_KEY:
            token = str(value)
        elif key == ADDRESS_KEY:
            address = str(value)
        elif key == BROWSER_KEY:
            browser = str(value)
    return Caller(hash_token(token) if token else None, network_of(address), browser)


def given(message: Any, field: str) -> Any:
    """An optional field's value, or None where it is unset."""
    return getattr(message, field) if message.HasField(field) else None
