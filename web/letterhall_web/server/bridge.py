"""Runs a WSGI application for a request that has been read whole, and sends its reply whole.

a2wsgi's own middleware streams both ways. That costs three more trips between thread and loop, and
lets a client begin its next request before uvicorn knows that this one is over: if the next is a
WebSocket, uvicorn then closes it as an idle connection.
"""

import asyncio
import contextvars
import io
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from wsgiref.types import WSGIApplication

from a2wsgi.wsgi import build_environ

from letterhall_web.asgi import Event, Scope, Send


class Bridge:
    def __init__(self, app: WSGIApplication, threads: int) -> None:
        self._app = app
        self._threads = ThreadPoolExecutor(threads, "flask")

    async def answer(self, scope: Scope, body: bytes, send: Send) -> None:
        loop, context = asyncio.get_running_loop(), contextvars.copy_context()
        head, content = await loop.run_in_executor(
            self._threads, context.run, self._run, scope, body
        )
        await send(head)
        await send({"type": "http.response.body", "body": content})

    def _run(self, scope: Any, body: bytes) -> tuple[Event, bytes]:
        head: Event = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], _error: Any = None) -> Any:
            head["status"] = int(status[:3])
            head["headers"] = [(name.encode(), value.encode("latin-1")) for name, value in headers]

        environ: Any = build_environ(scope, io.BytesIO(body))  # type: ignore[arg-type]
        environ["wsgi.input_terminated"] = True  # Or a chunked body would read as empty.
        chunks = self._app(environ, start_response)
        try:
            return head, b"".join(chunks)
        finally:
            if close := getattr(chunks, "close", None):
                close()
