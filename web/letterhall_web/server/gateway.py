"""The ASGI application of one worker. It sends each connection to a probe, a socket or Flask."""

import asyncio
import re
import time

from letterhall.runtime import languages, logs
from letterhall.runtime.channels import open_aio_channel
from letterhall.runtime.errors import ServiceError
from letterhall.runtime.pauses import keep_pauses_short
from letterhall_web.api.operations import OPERATIONS, PREFIX
from letterhall_web.app import create_app
from letterhall_web.asgi import Event, Receive, Scope, Send, header, send_error, send_json
from letterhall_web.backend import Backend
from letterhall_web.credentials import read_cookie
from letterhall_web.language import LANGUAGE_COOKIE, choose_language
from letterhall_web.live.sockets import Sockets
from letterhall_web.live.upstream import Upstream
from letterhall_web.metrics import Metrics
from letterhall_web.server import intake, probes
from letterhall_web.server.lanes import Lane
from letterhall_web.settings import Settings

_SLOW_THREADS = 4
_is_slow = re.compile(
    "|".join(PREFIX + re.sub(r"{\w+}", "[^/]+", op.path) for op in OPERATIONS if op.slow)
).fullmatch


class Gateway:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._metrics = Metrics()
        self._languages = languages.load_languages(settings.translations)
        app = create_app(Backend.connect(settings), self._languages)
        self._lane = Lane(app, settings.web_threads, self._metrics)
        # What waits on the AI or a password hash has threads of its own, and never delays a move.
        self._slow_lane = Lane(app, _SLOW_THREADS, self._metrics)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            languages.current.set(self._language_of(scope))
        if scope["type"] == "http":
            await self._request(scope, receive, send)
        elif scope["type"] == "websocket":
            await self._sockets.serve(scope, receive, send)
        else:
            await self._lifespan(receive, send)

    def drain(self) -> None:
        self._probes.draining = True

    def _language_of(self, scope: Scope) -> languages.Language:
        cookies, secure = header(scope, b"cookie"), scope["scheme"] in ("https", "wss")
        chosen = cookies and read_cookie(cookies, LANGUAGE_COOKIE, secure=secure)
        return choose_language(self._languages, header(scope, b"accept-language"), chosen)

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        settings = self._settings
        async with open_aio_channel("game", settings.game_address, settings) as channel:
            upstream = Upstream(channel, self._metrics)
            self._probes = probes.Probes(channel)
            self._sockets = Sockets(upstream, settings.max_sockets, self._metrics)
            following = asyncio.create_task(upstream.run())
            keep_pauses_short(allocations_per_full_collection=2_000_000)
            await send({"type": "lifespan.startup.complete"})
            await receive()
            following.cancel()
            await asyncio.wait([following])
        await send({"type": "lifespan.shutdown.complete"})

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        started, status = time.perf_counter(), 500

        async def send_with_id(event: Event) -> None:
            nonlocal status
            if event["type"] == "http.response.start":
                status = event["status"]
                event["headers"].append((b"x-request-id", request_id.encode()))
            await send(event)

        with logs.request(header(scope, b"x-request-id")) as request_id:
            self._metrics.in_flight.inc()
            try:
                await self._answer(scope, receive, send_with_id)
            except ServiceError as error:
                await send_error(send_with_id, error)
            finally:
                self._metrics.in_flight.dec()
                if (route := scope.get("route", "none")) not in probes.PATHS:
                    seconds = time.perf_counter() - started
                    self._metrics.record(route, scope["method"], status, seconds)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"]
        if path in probes.PATHS:
            scope["route"] = path
            logs.request_id.set(None)  # Or the game service would log every probe.
            await self._probes.check(path)
            await send_json(send, 200, {"status": "ok"})
            return
        intake.check_head(scope)
        body = await intake.read_body(scope, receive)
        lane = self._slow_lane if _is_slow(path) else self._lane
        await lane.handle(scope, body, send)
