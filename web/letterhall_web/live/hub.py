"""One stream to the game service, which carries the subscriptions of all a worker's sockets."""

import asyncio
import itertools
import random
from collections import OrderedDict, deque
from typing import TYPE_CHECKING

import grpc
import orjson

from letterhall.runtime.errors import ServiceError
from letterhall.runtime.logs import log
from letterhall.v1.game_pb2 import WatchRequest, WatchResponse
from letterhall.v1.game_pb2_grpc import GameServiceStub
from letterhall.v1.view_pb2 import GameView
from letterhall_web import replies
from letterhall_web.metrics import Metrics

# Every update is a whole state, so a socket that falls further behind loses nothing by skipping.
BACKLOG = 16
_RECONNECT_SECONDS = 0.2
_HEARTBEAT_SECONDS = 0.5

if TYPE_CHECKING:
    _Stream = grpc.aio.StreamStreamCall[WatchRequest, WatchResponse]


class Subscription:
    """What is waiting to go to one socket. The hub adds to it and never waits for the socket."""

    __slots__ = ("_arrived", "_updates", "failure", "is_fresh", "request", "stamp")

    def __init__(self, request: WatchRequest) -> None:
        self.request = request
        self.failure: ServiceError | None = None
        self.stamp: tuple[object, ...] | None = None
        self.is_fresh = True  # Nothing has come for it on the current stream.
        self._updates: deque[str] = deque(maxlen=BACKLOG)
        self._arrived = asyncio.Event()

    def put(self, update: str) -> bool:
        """Add an update, and say whether an older one made way for it."""
        was_full = len(self._updates) == BACKLOG
        self._updates.append(update)
        self._arrived.set()
        return was_full

    def fail(self, failure: ServiceError) -> None:
        self.failure = failure
        self._arrived.set()

    async def next(self) -> str:
        """The oldest update as JSON. After the last, raises why the subscription ended."""
        while not self._updates:
            if self.failure:
                raise self.failure
            self._arrived.clear()
            await self._arrived.wait()
        return self._updates.popleft()


class Hub:
    def __init__(self, channel: grpc.aio.Channel, metrics: Metrics) -> None:
        self._games = GameServiceStub(channel)
        self._metrics = metrics
        self._ids = itertools.count(1)
        self._subscriptions: dict[int, Subscription] = {}
        self._unsent: OrderedDict[int, WatchRequest] = OrderedDict()
        self._has_unsent = asyncio.Event()
        self.is_live = False

    def subscribe(self, request: WatchRequest) -> Subscription:
        request.subscription = number = next(self._ids)
        self._subscriptions[number] = subscription = Subscription(request)
        self._send(request)
        return subscription

    def cancel(self, subscription: Subscription) -> None:
        number = subscription.request.subscription
        known = self._subscriptions.pop(number, None)
        if known and self._unsent.pop(number, None) is None:
            self._send(WatchRequest(subscription=number, cancel=True))

    async def run(self) -> None:
        """Follow the game service for ever, subscribing afresh after every break."""
        while True:
            try:
                await self._follow()
            except grpc.aio.AioRpcError as error:
                if self.is_live:
                    log.info("live stream broke", status=error.code().name, cause=error.details())
            except Exception:
                log.exception("live stream crashed")
            if self.is_live:
                self._metrics.watch_breaks.inc()
            self.is_live = False
            self._unsent.clear()
            for subscription in self._subscriptions.values():
                subscription.is_fresh = True
                self._send(subscription.request)
            await asyncio.sleep(_RECONNECT_SECONDS * random.uniform(0.5, 1.5))

    async def _follow(self) -> None:
        stream = self._games.Watch(wait_for_ready=True)
        writing = asyncio.create_task(self._write(stream))
        beating = asyncio.create_task(self._beat())
        try:
            async for response in stream:
                self.is_live = True
                for each in (response, *response.more):
                    self._deliver(each)
        finally:
            writing.cancel()
            beating.cancel()
            stream.cancel()

    async def _write(self, stream: "_Stream") -> None:
        try:
            while True:
                while self._unsent:
                    await stream.write(self._unsent.popitem(last=False)[1])
                self._has_unsent.clear()
                await self._has_unsent.wait()
        except (grpc.aio.BaseError, asyncio.InvalidStateError):
            pass  # The stream has ended, and the reader learns why.

    async def _beat(self) -> None:
        """Tell the game service that players can reach it. It stops the clocks while none can."""
        heartbeat = WatchRequest(heartbeat=True)
        while True:
            self._send(heartbeat)
            self._unsent.move_to_end(heartbeat.subscription, last=False)
            await asyncio.sleep(_HEARTBEAT_SECONDS)

    def _send(self, request: WatchRequest) -> None:
        self._unsent[request.subscription] = request
        self._has_unsent.set()

    def _deliver(self, response: WatchResponse) -> None:
        kind = response.WhichOneof("update")
        if kind is None or kind == "heartbeat":
            return
        due = [each for n in response.subscriptions if (each := self._subscriptions.get(n))]
        if kind == "error":
            for subscription in due:
                del self._subscriptions[subscription.request.subscription]
                subscription.fail(ServiceError(response.error.code, response.error.message))
            return

        stamp = _stamp_of(response.game) if kind == "game" else None
        update = None
        for subscription in due:
            is_old_news = subscription.is_fresh and stamp and stamp == subscription.stamp
            subscription.is_fresh, subscription.stamp = False, stamp
            if is_old_news:
                continue
            update = (
                update or orjson.dumps({kind: replies.to_json(getattr(response, kind))}).decode()
            )
            if subscription.put(update):
                self._metrics.skipped.inc()
        self._metrics.updates.inc(len(due))


def _stamp_of(game: GameView) -> tuple[object, ...]:
    """Within one version, an outage can move a deadline, and muting can hide chat."""
    return game.version, game.deadline_at_ms, game.open_challenge.accepted_at_ms, len(game.chat)
