"""One WebSocket: a first message says who is there, then updates go down and actions come up."""

import asyncio
import re
from typing import Any

import orjson

from letterhall.runtime.errors import ServiceError, unavailable
from letterhall.sentences import say
from letterhall.v1.game_pb2 import GetLobbyRequest, ListMyGamesRequest, WatchRequest
from letterhall_web import credentials, errors
from letterhall_web.api.bodies import parse_object
from letterhall_web.asgi import Receive, Scope, Send, client_address, header
from letterhall_web.errors import bad_request
from letterhall_web.live import actions
from letterhall_web.live.outbox import Outbox
from letterhall_web.live.subscription import Subscription
from letterhall_web.live.upstream import UNREACHABLE, Upstream
from letterhall_web.metrics import Metrics

GREETING_SECONDS = 30
FIRST_UPDATE_SECONDS = 10
# A flood is read at this pace, so that it costs only its sender.
MESSAGES_A_SECOND = 10
_POLICY_VIOLATION, _TRY_AGAIN_LATER = 1008, 1013

_game_path = re.compile(r"/api/v1/games/([^/\0]{1,100})/live").fullmatch
_tournament_path = re.compile(r"/api/v1/tournaments/([^/\0]{1,100})/live").fullmatch


class Conversation:
    def __init__(
        self, upstream: Upstream, metrics: Metrics, scope: Scope, receive: Receive, send: Send
    ) -> None:
        self._upstream = upstream
        self._metrics = metrics
        self._scope = scope
        self._receive = receive
        self._outbox = Outbox(send, self._subscribe)
        # What the address names, and then perhaps the player's own games.
        self._subscriptions: list[Subscription] = []
        self._by_cookie = False
        self._patience: asyncio.TimerHandle | None = None
        self._version_sent = 0
        # Confirmations that wait for the version of the game that they speak of.
        self._unconfirmed: list[tuple[int, str]] = []

    async def run(self) -> None:
        """Returns once the socket has been refused. Raises `OSError` if the other end goes."""
        try:
            self._begin(await self._greeting())
            await self._answer_messages()
        except ServiceError as error:
            await self.turn_away(error)
        finally:
            self._stop_waiting()
            for subscription in self._subscriptions:
                self._upstream.cancel(subscription)

    async def turn_away(self, error: ServiceError) -> None:
        self._refuse(error)
        await self._outbox.sent()

    async def _greeting(self) -> dict[str, Any]:
        try:
            async with asyncio.timeout(GREETING_SECONDS):
                return await self._hear()
        except TimeoutError:
            raise bad_request(say('Begin by sending {{"token": ...}}, or {{}} to watch.')) from None

    def _begin(self, greeting: dict[str, Any]) -> None:
        subject, given = _subject_of(self._scope["path"]), greeting.get("token")
        self._by_cookie = given is None
        token = subject.player_token = _cookie(self._scope) if given is None else _checked(given)
        subject.changes = _flag(greeting, "changes") and bool(
            subject.game_id or subject.tournament_id
        )
        self._subscriptions.append(Subscription(subject, self._update, self._subject_refused))
        if _flag(greeting, "my_games") and not subject.HasField("my_games"):
            own = WatchRequest(
                my_games=ListMyGamesRequest(), player_token=token, watched_game_id=subject.game_id
            )
            self._subscriptions.append(Subscription(own, self._offer, self._own_games_refused))
        self._subscribe_as(away=_flag(greeting, "away"))
        self._patience = asyncio.get_running_loop().call_later(
            FIRST_UPDATE_SECONDS, lambda: self._refuse(unavailable(UNREACHABLE))
        )

    def _subscribe_as(self, *, away: bool) -> None:
        for subscription in self._subscriptions:
            subscription.request.away = away
        self._subscribe()

    def _subscribe(self) -> None:
        for subscription in self._subscriptions:
            self._upstream.subscribe(subscription)

    async def _answer_messages(self) -> None:
        clock, allowed_at = asyncio.get_running_loop().time, 0.0
        while not self._outbox.is_closed:
            message = await self._hear()
            if (action := message.get("action")) is not None:
                await self._act(action)
            elif isinstance(away := message.get("away"), bool):
                self._subscribe_as(away=away)
            elif isinstance(number := message.get("ping"), int | float):
                self._outbox.put(_text({"pong": number, "live": self._upstream.is_live}))
            await self._outbox.sent()  # One who reads no answers is not read either.
            allowed_at = max(allowed_at, clock() - 1) + 1 / MESSAGES_A_SECOND
            if allowed_at > clock():
                await asyncio.sleep(allowed_at - clock())

    async def _act(self, action: Any) -> None:
        request_id = action.get("request_id") if isinstance(action, dict) else None
        subject, address = self._subscriptions[0].request, client_address(self._scope)
        try:
            version = await actions.submit(action, subject, address, self._upstream, self._metrics)
        except ServiceError as error:
            self._outbox.put(_text(errors.body_of(error) | {"request_id": request_id}))
        else:
            self._unconfirmed.append((version, _text({"done": request_id})))
            self._confirm()

    def _confirm(self) -> None:
        while self._unconfirmed and self._unconfirmed[0][0] <= self._version_sent:
            self._outbox.put(self._unconfirmed.pop(0)[1])

    def _update(self, text: str, version: int) -> bool:
        self._stop_waiting()
        if is_taken := self._offer(text, version):
            self._version_sent = version
            self._confirm()
        return is_taken

    def _offer(self, text: str, _version: int) -> bool:
        if not (is_taken := self._outbox.offer(text)):
            self._metrics.skipped.inc()
        return is_taken

    def _subject_refused(self, error: ServiceError) -> None:
        subscription = self._subscriptions[0]
        if (
            error.code == "unauthenticated"
            and not error.details.get("banned")
            and self._by_cookie
            and subscription.request.player_token
        ):
            subscription.request.player_token = ""  # A session that has ended leaves a watcher.
            self._upstream.subscribe(subscription)
        else:
            self._refuse(error)

    def _own_games_refused(self, error: ServiceError) -> None:
        if error.code != "unauthenticated":
            return self._refuse(error)
        del self._subscriptions[1:]
        return self._outbox.put(_text({"my_games": None}))

    def _refuse(self, error: ServiceError) -> None:
        # What has been stored stays confirmed, whatever becomes of the view.
        for _, confirmation in self._unconfirmed:
            self._outbox.put(confirmation)
        self._outbox.put(_text(errors.body_of(error)))
        code = _TRY_AGAIN_LATER if error.code == "unavailable" else _POLICY_VIOLATION
        self._outbox.close(code, error.code)

    def _stop_waiting(self) -> None:
        if self._patience:
            self._patience.cancel()
            self._patience = None

    async def _hear(self) -> dict[str, Any]:
        event = await self._receive()
        if event["type"] == "websocket.disconnect":
            raise ConnectionResetError
        return parse_object(event.get("bytes") or event.get("text", "").encode(), say("A message"))


def _subject_of(path: str) -> WatchRequest:
    if match := _game_path(path):
        return WatchRequest(game_id=match[1])
    if match := _tournament_path(path):
        return WatchRequest(tournament_id=match[1])
    if path == "/api/v1/lobby/live":
        return WatchRequest(lobby=GetLobbyRequest())
    if path == "/api/v1/me/games/live":
        return WatchRequest(my_games=ListMyGamesRequest())
    raise ServiceError("not_found", say("There is no live socket at this address."))


def _cookie(scope: Scope) -> str:
    cookies, secure = header(scope, b"cookie") or "", scope["scheme"] == "wss"
    session = credentials.read_cookie(cookies, credentials.SESSION_COOKIE, secure=secure)
    origin, host = header(scope, b"origin"), header(scope, b"host") or ""
    if session and not credentials.is_own_origin(origin, host):
        refusal = say("Only our own pages may open a socket with the cookie.")
        raise ServiceError("forbidden", refusal)
    return session or ""


def _checked(token: object) -> str:
    if not isinstance(token, str):
        raise bad_request(say("token must be a string."))
    return credentials.checked_token(token)


def _flag(greeting: dict[str, Any], name: str) -> bool:
    return greeting.get(name) is True


def _text(message: dict[str, Any]) -> str:
    return orjson.dumps(message).decode()
