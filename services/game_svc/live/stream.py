"""One caller's Watch stream: its subscriptions, and what waits to be sent on it."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Protocol

from game_svc.live.changes import Baseline
from game_svc.model.player import Session
from letterhall import wire
from letterhall.runtime.calls import too_busy
from letterhall.runtime.errors import ServiceError
from letterhall.v1.game_pb2 import WatchRequest, WatchResponse

# A reader that falls further behind on one subject skips to its latest states.
UPDATES_KEPT = 8
# So many of the largest views stay well below gRPC's limit on a message.
MAX_IN_A_MESSAGE = 16
MAX_ACTIONS_UNDER_WAY = 500

# Called only when the stream can take it, so a slow reader costs nobody else any work.
Update = Callable[[], Iterable[WatchResponse]]
Act = Callable[[WatchRequest], Awaitable[WatchResponse]]


class Feed(Protocol):
    """One kind of subject."""

    async def add(self, subscriptions: list["Subscription"]) -> None:
        """Send each its subject's current state, then later ones. Adding again sends again."""

    def remove(self, subscription: "Subscription") -> None: ...


@dataclass(eq=False, slots=True)
class Subscription:
    id: int
    stream: "Stream"
    feed: Feed
    # For a list of games: the one whose moves the caller sees anyway. For a tournament: its id.
    game_id: str
    token_hash: str | None
    session: Session | None = None
    # The last version of the game that was sent.
    version: int = 0
    # Nothing is sent until its game has been read: the caller may have seen a later version on
    # another replica than this one remembers.
    is_read: bool = False
    ended: bool = False
    # Its page is hidden.
    is_away: bool = False
    takes_changes: bool = False
    # With none, the next update is a whole view.
    baseline: Baseline | None = None

    @property
    def player_id(self) -> str | None:
        return self.session.player.id if self.session else None


class Stream:
    def __init__(self, end: Callable[[Subscription], None], act: Act) -> None:
        self.subscriptions: dict[int, Subscription] = {}
        self._end = end
        self._act = act
        self._actions: set[asyncio.Task[None]] = set()
        self._waiting: OrderedDict[Hashable, deque[Update]] = OrderedDict()
        self._has_news = asyncio.Event()
        self._closed = False

    @property
    def backlog(self) -> int:
        return len(self._waiting)

    def send(self, subject: Hashable, update: Update, *, kept: int = UPDATES_KEPT) -> None:
        self._waiting.setdefault(subject, deque(maxlen=kept)).append(update)
        self._has_news.set()

    def refuse(self, subscription: Subscription, error: ServiceError) -> None:
        if not subscription.ended:
            self._end(subscription)
            self._answer(_refusal(subscription.id, error))

    def act(self, request: WatchRequest) -> None:
        """The answer follows any update that the action brings about on this stream."""
        if len(self._actions) >= MAX_ACTIONS_UNDER_WAY:
            return self._answer(_refusal(request.subscription, too_busy()))

        async def act_and_answer() -> None:
            self._answer(await self._act(request))

        task = asyncio.create_task(act_and_answer())
        self._actions.add(task)
        return task.add_done_callback(self._actions.discard)

    def close(self) -> None:
        self._closed = True
        self._has_news.set()
        for action in self._actions:
            action.cancel()

    async def responses(self) -> AsyncIterator[WatchResponse]:
        """What is ready goes in one message, since a write costs more than a view."""
        while not self._closed:
            await self._has_news.wait()
            self._has_news.clear()
            ready = self._ready()
            for first in ready:
                first.more.extend(islice(ready, MAX_IN_A_MESSAGE - 1))
                yield first

    def _answer(self, response: WatchResponse) -> None:
        self.send(object(), lambda: [response])

    def _ready(self) -> Iterator[WatchResponse]:
        while self._waiting and not self._closed:
            for update in self._waiting.popitem(last=False)[1]:
                yield from update()


def _refusal(number: int, error: ServiceError) -> WatchResponse:
    return WatchResponse(subscriptions=[number], error=wire.error_message(error))
