"""An HTTP connection with the limits that uvicorn's lacks: the size of a head, and its pace."""

import asyncio
import re
from http import HTTPStatus

import orjson
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from letterhall.runtime.errors import ServiceError
from letterhall.sentences import say
from letterhall_web import errors

MAX_HEAD_BYTES = 32 * 1024
# Longer than proxies keep an idle connection, so that they never reuse one as we close it.
# Traefik keeps one for 90 seconds, and nginx for 60.
IDLE_SECONDS = 120
HEAD_TOO_LARGE = ServiceError("too_large", say("The address and headers may take 32 KiB in all."))

# Java's client and `curl --http2` offer this upgrade, on which the parser would drop the body.
_OFFER_OF_HTTP2 = re.compile(rb"\r\nupgrade: *h2c(?=\r\n)", re.IGNORECASE)


class BoundedConnection(HttpToolsProtocol):
    _head_bytes = 0
    _in_head = True
    _patience: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_request()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._in_head and b"h2c" in data:
            data = _OFFER_OF_HTTP2.sub(b"", data, count=1)
        was_in_head, cycle = self._in_head, self.cycle
        super().data_received(data)
        if self.transport.is_closing() or self not in self.connections:  # Or now a WebSocket.
            return
        if was_in_head and self.cycle is cycle:
            self._head_bytes += len(data)
        if self._head_bytes > MAX_HEAD_BYTES:
            self._refuse(HEAD_TOO_LARGE)
        elif self.cycle is None or self.cycle.response_complete:
            self._await_request()

    def on_headers_complete(self) -> None:
        self._in_head, self._head_bytes = False, 0
        self._stop_waiting()
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._in_head = True
        super().on_message_complete()

    def send_400_response(self, msg: str) -> None:
        self._refuse(
            errors.bad_request(say("The request's first line, headers or chunks are not HTTP."))
        )

    def _await_request(self) -> None:
        """Bytes that trickle in do not renew the time allowed."""
        if self._patience is None:
            self._patience = self.loop.call_later(IDLE_SECONDS, self.transport.close)

    def _stop_waiting(self) -> None:
        if self._patience is not None:
            self._patience.cancel()
            self._patience = None

    def _refuse(self, error: ServiceError) -> None:
        status, body = HTTPStatus(errors.status_of(error)), orjson.dumps(errors.body_of(error))
        head = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: application/json\r\n"
            f"content-length: {len(body)}\r\nconnection: close\r\n\r\n"
        )
        self.transport.write(head.encode() + body)
        self.transport.close()
