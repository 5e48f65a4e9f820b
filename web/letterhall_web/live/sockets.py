"""The WebSocket endpoints: a first message says who is watching, and then updates flow."""

import asyncio
import contextlib
import re
from typing import Any

import orjson

from letterhall.runtime.errors import ServiceError, unavailable
from letterhall.sentences import say
from letterhall.v1.game_pb2 import GetLobbyRequest, ListMyGamesRequest, WatchRequest
from letterhall_web import credentials, errors
from letterhall_web.api.bodies import parse_object
from letterhall_web.asgi import Receive, Scope, Send, header
from letterhall_web.errors import bad_request
from letterhall_web.live.hub import Hub, Subscription
from letterhall_web.metrics import Metrics

MAX_MESSAGE_BYTES = 4096
GREETING_SECONDS = 30
FIRST_UPDATE_SECONDS = 10
_PAUSE_BETWEEN_MESSAGES = 0.1
_POLICY_VIOLATION, _TRY_AGAIN_LATER = 1008, 1013

_game_path = re.compile(r"/api/v1/games/([^/\0]{1,100})/live").fullmatch


class Sockets:
    def __init__(self, hub: Hub, max_sockets: int, metrics: Metrics) -> None:
        self._hub = hub
        self._places = max_sockets
        self._metrics = metrics

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A browser cannot read why a handshake was refused, so refusals follow the handshake.
        await receive()
        with contextlib.suppress(OSError):  # The other end has gone.
            await send({"type": "websocket.accept"})
            socket = _Socket(self._hub, scope, receive, send)
            if not self._places:
                self._metrics.shed.inc()
                await socket.refuse(unavailable(say("The server is full. Try again in a moment.")))
                return
            self._places -= 1
            self._metrics.sockets.inc()
            try:
                await socket.converse()
            finally:
                self._places += 1
                self._metrics.sockets.dec()


class _Socket:
    __slots__ = ("_hub", "_is_closed", "_receive", "_scope", "_send")

    def __init__(self, hub: Hub, scope: Scope, receive: Receive, send: Send) -> None:
        self._hub = hub
        self._scope = scope
        self._receive = receive
        self._send = send
        self._is_closed = False

    async def converse(self) -> None:
        try:
            token = (await self._greeting()).get("token")
            request = _subject_of(self._scope["path"])
            request.player_token = self._cookie() if token is None else _checked(token)
            pushing = asyncio.create_task(self._push(request, by_cookie=token is None))
            try:
                await self._answer_pings()
            finally:
                pushing.cancel()
        except ServiceError as error:
            await self.refuse(error)

    async def refuse(self, error: ServiceError) -> None:
        await self._say(orjson.dumps(errors.body_of(error)).decode())
        if not self._is_closed:
            self._is_closed = True
            code = _TRY_AGAIN_LATER if error.code == "unavailable" else _POLICY_VIOLATION
            await self._send({"type": "websocket.close", "code": code, "reason": error.code})

    async def _greeting(self) -> dict[str, Any]:
        try:
            async with asyncio.timeout(GREETING_SECONDS):
                return await self._hear()
        except TimeoutError:
            raise bad_request(say('Begin by sending {"token": ...}, or {} to watch.')) from None

    def _cookie(self) -> str:
        scope = self._scope
        cookies, secure = header(scope, b"cookie") or "", scope["scheme"] == "wss"
        session = credentials.read_cookie(cookies, credentials.SESSION_COOKIE, secure=secure)
        origin, host = header(scope, b"origin"), header(scope, b"host") or ""
        if session and not credentials.is_own_origin(origin, host):
            raise ServiceError(
                "forbidden", say("Only our own pages may open a socket with the cookie.")
            )
        return session or ""

    async def _answer_pings(self) -> None:
        while True:
            number = (await self._hear()).get("ping")
            if isinstance(number, int | float):
                await self._say(orjson.dumps({"pong": number, "live": self._hub.is_live}).decode())
            await asyncio.sleep(_PAUSE_BETWEEN_MESSAGES)  # So a flood costs only its sender.

    async def _push(self, request: WatchRequest, *, by_cookie: bool) -> None:
        with contextlib.suppress(OSError):
            error = await self._relay(request)
            if error.code == "unauthenticated" and by_cookie and request.player_token:
                request.player_token = ""  # A session that has ended leaves a watcher.
                error = await self._relay(request)
            await self.refuse(error)

    async def _relay(self, request: WatchRequest) -> ServiceError:
        """Pass on updates until the subscription ends, and return why it did."""
        subscription = self._hub.subscribe(request)
        try:
            await self._say(await _first_update(subscription))
            while True:
                await self._say(await subscription.next())
        except ServiceError as error:
            return error
        finally:
            self._hub.cancel(subscription)

    async def _hear(self) -> dict[str, Any]:
        event = await self._receive()
        if event["type"] == "websocket.disconnect":
            raise ConnectionResetError
        return parse_object(event.get("bytes") or event.get("text", "").encode(), "A message")

    async def _say(self, text: str) -> None:
        if self._is_closed:
            return
        try:
            await self._send({"type": "websocket.send", "text": text})
        except RuntimeError:  # uvicorn's word for a socket that it has closed for silence.
            raise ConnectionResetError from None


def _subject_of(path: str) -> WatchRequest:
    if match := _game_path(path):
        return WatchRequest(game_id=match[1])
    if path == "/api/v1/lobby/live":
        return WatchRequest(lobby=GetLobbyRequest())
    if path == "/api/v1/me/games/live":
        return WatchRequest(my_games=ListMyGamesRequest())
    raise ServiceError("not_found", say("There is no live socket at this address."))


def _checked(token: object) -> str:
    if not isinstance(token, str):
        raise bad_request(say("token must be a string."))
    return credentials.checked_token(token)


async def _first_update(subscription: Subscription) -> str:
    try:
        async with asyncio.timeout(FIRST_UPDATE_SECONDS):
            return await subscription.next()
    except TimeoutError:
        raise unavailable(
            say("The game service cannot be reached. Try again in a moment.")
        ) from None
