"""What waits to go down one socket. Adding to it never waits for the reader."""

import asyncio
from collections import deque
from collections.abc import Callable

from letterhall_web.asgi import Event, Send

# A reader that falls further behind skips to the latest state.
MAX_WAITING = 16


class Outbox:
    """`catch_up` is called once a reader that missed updates has read what was left."""

    __slots__ = ("_catch_up", "_is_behind", "_send", "_sending", "_waiting", "is_closed")

    def __init__(self, send: Send, catch_up: Callable[[], None]) -> None:
        self._send = send
        self._catch_up = catch_up
        self._waiting: deque[Event] | None = None
        self._sending: asyncio.Task[None] | None = None
        self._is_behind = self.is_closed = False

    def offer(self, text: str) -> bool:
        """Add an update, unless the reader is too far behind."""
        self._is_behind = self._is_behind or len(self._waiting or ()) >= MAX_WAITING
        if not self._is_behind:
            self.put(text)
        return not self._is_behind

    def put(self, text: str) -> None:
        self._add({"type": "websocket.send", "text": text})

    def close(self, code: int, reason: str) -> None:
        self._add({"type": "websocket.close", "code": code, "reason": reason})
        self.is_closed = True

    async def sent(self) -> None:
        if self._sending:
            await self._sending

    def _add(self, event: Event) -> None:
        if self.is_closed:
            return
        # Most sockets are idle most of the time, and then hold neither a queue nor a task.
        if self._waiting is None:
            self._waiting = deque()
            self._sending = asyncio.create_task(self._send_all(self._waiting))
        self._waiting.append(event)

    async def _send_all(self, waiting: deque[Event]) -> None:
        try:
            while waiting:
                await self._send(waiting.popleft())
        except (OSError, RuntimeError):  # The latter is uvicorn's, for a socket that it has closed.
            self.is_closed = True
        self._waiting = self._sending = None
        if self._is_behind and not self.is_closed:
            self._is_behind = False
            self._catch_up()
