"""ASGI's types, and the little that the gateway and the sockets both do with them."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import orjson

from letterhall.runtime.errors import ServiceError
from letterhall_web import errors

Scope = dict[str, Any]
Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]


def header(scope: Scope, name: bytes) -> str | None:
    for key, value in scope["headers"]:
        if key.lower() == name:
            return str(value, "latin-1")
    return None


def client_address(scope: Scope) -> str:
    """What rate limits count against. A proxy's header may have put anything there."""
    address: str = (scope.get("client") or ("",))[0]
    return address if address.isascii() and address.isprintable() else ""


async def send_json(
    send: Send, status: int, content: object, headers: Mapping[str, str] | None = None
) -> None:
    body = orjson.dumps(content)
    fields = {
        "content-type": "application/json",
        "content-length": str(len(body)),
        "cache-control": "no-store",
        **(headers or {}),
    }
    encoded = [(name.lower().encode(), value.encode()) for name, value in fields.items()]
    await send({"type": "http.response.start", "status": status, "headers": encoded})
    await send({"type": "http.response.body", "body": body})


async def send_error(send: Send, error: ServiceError) -> None:
    await send_json(send, errors.status_of(error), errors.body_of(error), errors.headers_of(error))
