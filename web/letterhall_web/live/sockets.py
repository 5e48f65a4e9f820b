"""Admits WebSockets, as many as a worker has room for."""

import contextlib

from letterhall.runtime.errors import unavailable
from letterhall.sentences import say
from letterhall_web.asgi import Receive, Scope, Send
from letterhall_web.live.conversation import Conversation
from letterhall_web.live.upstream import Upstream
from letterhall_web.metrics import Metrics

MAX_MESSAGE_BYTES = 4096


class Sockets:
    def __init__(self, upstream: Upstream, max_sockets: int, metrics: Metrics) -> None:
        self._upstream = upstream
        self._places = max_sockets
        self._metrics = metrics

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A browser cannot read why a handshake was refused, so refusals follow the handshake.
        await receive()
        with contextlib.suppress(OSError):  # The other end has gone.
            await send({"type": "websocket.accept"})
            conversation = Conversation(self._upstream, self._metrics, scope, receive, send)
            if not self._places:
                self._metrics.shed.inc()
                full = say("The server is full. Try again in a moment.")
                await conversation.turn_away(unavailable(full))
                return
            self._places -= 1
            self._metrics.sockets.inc()
            try:
                await conversation.run()
            finally:
                self._places += 1
                self._metrics.sockets.dec()
