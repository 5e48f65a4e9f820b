"""One stream to the game service, which carries the subscriptions and moves of a whole worker."""

import asyncio
import itertools
import random
from collections import OrderedDict
from typing import TYPE_CHECKING

import grpc

from letterhall import wire
from letterhall.runtime.errors import unavailable
from letterhall.runtime.logs import log
from letterhall.sentences import say
from letterhall.v1.game_pb2 import WatchRequest, WatchResponse
from letterhall.v1.game_pb2_grpc import GameServiceStub
from letterhall_web.backend import CALL_SECONDS
from letterhall_web.live.subscription import Subscription, deliver
from letterhall_web.metrics import Metrics

UNREACHABLE = say("The game service cannot be reached. Try again in a moment.")
_RECONNECT_SECONDS = 0.2
_HEARTBEAT_SECONDS = 0.5
_MAX_IN_A_MESSAGE = 32
# After a write, the next waits so long. On a busy hall, the moves that it gathers then share each
# message, word check and commit on their way, and those cost more than the moves themselves.
_GATHER_SECONDS = 0.02

if TYPE_CHECKING:
    _Stream = grpc.aio.StreamStreamCall[WatchRequest, WatchResponse]


class Upstream:
    def __init__(self, channel: grpc.aio.Channel, metrics: Metrics) -> None:
        self._games = GameServiceStub(channel)
        self._metrics = metrics
        self._numbers = itertools.count(1)
        self._subscriptions: dict[int, Subscription] = {}
        self._actions: dict[int, asyncio.Future[WatchResponse]] = {}
        self._unsent: OrderedDict[int, WatchRequest] = OrderedDict()
        self._has_unsent = asyncio.Event()
        # Not until a heartbeat says so: in a rolling upgrade the stream may reach an older release.
        self._takes_actions = False
        self.is_live = False

    def subscribe(self, subscription: Subscription) -> None:
        """Subscribing again brings the whole state again."""
        request = subscription.request
        request.subscription = request.subscription or next(self._numbers)
        self._subscriptions[request.subscription] = subscription
        self._send(request)

    def cancel(self, subscription: Subscription) -> None:
        number = subscription.request.subscription
        if self._subscriptions.pop(number, None):
            self._send(WatchRequest(subscription=number, cancel=True))

    async def act(self, request: WatchRequest) -> int:
        """The version of the game that holds the action, once that is stored."""
        if self._takes_actions:
            request.subscription = number = next(self._numbers)
            answer = asyncio.get_running_loop().create_future()
            self._actions[number] = answer
            self._send(request)
            try:
                async with asyncio.timeout(CALL_SECONDS):
                    response: WatchResponse = await answer
            except TimeoutError:
                raise unavailable(UNREACHABLE) from None
            except ConnectionResetError:
                pass  # Its request id makes it safe to send again.
            else:
                if response.HasField("error"):
                    raise wire.error_from_message(response.error)
                return response.stored_version
            finally:
                del self._actions[number]
                self._unsent.pop(number, None)
        metadata = (
            ("player-token", request.player_token),
            ("client-address", request.client_address),
        )
        reply = await self._games.SubmitAction(
            request.action, metadata=metadata, timeout=CALL_SECONDS
        )
        return reply.game.version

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
            self.is_live = self._takes_actions = False
            self._unsent.clear()
            for answer in self._actions.values():
                if not answer.done():
                    answer.set_exception(ConnectionResetError())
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
                    self._receive(each)
        finally:
            writing.cancel()
            beating.cancel()
            stream.cancel()

    async def _write(self, stream: "_Stream") -> None:
        try:
            while True:
                self._has_unsent.clear()
                for _ in range(0, len(self._unsent), self._room):
                    if self._unsent:
                        await stream.write(self._next_message())
                await asyncio.sleep(_GATHER_SECONDS)
                await self._has_unsent.wait()
        except (grpc.aio.BaseError, asyncio.InvalidStateError):
            pass  # The stream has ended, and the reader learns why.

    @property
    def _room(self) -> int:
        return _MAX_IN_A_MESSAGE if self._takes_actions else 1

    def _next_message(self) -> WatchRequest:
        """What waits goes in one message, since a write costs more than a request."""
        count = min(len(self._unsent), self._room)
        first, *more = (self._unsent.popitem(last=False)[1] for _ in range(count))
        if not more:
            return first
        message = WatchRequest(more=more)
        message.MergeFrom(first)
        return message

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

    def _receive(self, response: WatchResponse) -> None:
        if response.heartbeat:
            self._takes_actions = response.takes_actions
            return
        for number in response.subscriptions:
            if (answer := self._actions.get(number)) and not answer.done():
                answer.set_result(response)
            elif response.HasField("error") and (ended := self._subscriptions.pop(number, None)):
                ended.on_refused(wire.error_from_message(response.error))
        self._metrics.updates.inc(deliver(response, self._subscriptions))
