"""Reads a whole request in the event loop, so that a slow sender never holds a thread."""

import asyncio

from letterhall.runtime.errors import ServiceError
from letterhall.sentences import say
from letterhall_web.asgi import Receive, Scope, header
from letterhall_web.errors import bad_request
from letterhall_web.server.connection import HEAD_TOO_LARGE, MAX_HEAD_BYTES

MAX_BODY_BYTES = 64 * 1024
BODY_SECONDS = 15


def check_head(scope: Scope) -> None:
    size = len(scope["raw_path"]) + len(scope["query_string"])
    if size + sum(len(name) + len(value) for name, value in scope["headers"]) > MAX_HEAD_BYTES:
        raise ServiceError(HEAD_TOO_LARGE.code, HEAD_TOO_LARGE.message)
    if not scope["query_string"].isascii():
        raise bad_request(say("The query must be percent-encoded."))


async def read_body(scope: Scope, receive: Receive) -> bytes:
    """An oversized body is read to its end and dropped: cut off, most clients miss the reply."""
    if header(scope, b"expect") and int(header(scope, b"content-length") or 0) > MAX_BODY_BYTES:
        raise _too_large()
    body, more = bytearray(), True
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while more:
                event = await receive()
                if event["type"] == "http.disconnect":
                    raise bad_request(say("The connection closed before the request ended."))
                if len(body) <= MAX_BODY_BYTES:
                    body += event["body"]
                more = event["more_body"]
    except TimeoutError:
        if len(body) <= MAX_BODY_BYTES:
            message = say("The body must arrive within {seconds} seconds.", seconds=BODY_SECONDS)
            raise ServiceError("too_slow", message) from None
    if len(body) > MAX_BODY_BYTES:
        raise _too_large()
    return bytes(body)


def _too_large() -> ServiceError:
    return ServiceError(
        "too_large", say("A request's body may take {size} KiB.", size=MAX_BODY_BYTES // 1024)
    )
