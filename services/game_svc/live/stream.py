"""One caller's Watch stream: its subscriptions, and what waits to be sent on it."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import AsyncIterator, Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Protocol

from game_svc.model.player import Session
from letterhall.v1.game_pb2 import WatchResponse

# A reader that falls further behind on one subject skips to its latest states.
UPDATES_KEPT = 8
# So many of the largest views stay well below gRPC's limit on a message.
MAX_IN_A_MESSAGE = 16

# Called only when the stream can take it, so a slow reader costs nobody else any work.
Update = Callable[[], Iterable[WatchResponse]]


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
    game_id: str
    token_hash: str | None
    session: Session | None = None
    # The last version of the game that was sent.
    version: int = 0
    # Nothing is sent until its game has been read: the caller may have seen a later version on
    # another replica than this one remembers.
    is_read: bool = False
    ended: bool = False

    @property
    def player_id(self) -> str | None:
        return self.session.player.id if self.session else None


class Stream:
    def __init__(self, end: Callable[[Subscription], None]) -> None:
        self.subscriptions: dict[int, Subscription] = {}
        self._end = end
        self._waiting: OrderedDict[Hashable, deque[Update]] = OrderedDict()
        self._has_news = asyncio.Event()
        self._closed = False

    @property
    def backlog(self) -> int:
        return len(self._waiting)

    def send(self, subject: Hashable, update: Update, *, kept: int = UPDATES_KEPT) -> None:
        self._waiting.setdefault(subject, deque(maxlen=kept)).append(update)
        self._has_news.set()

    def refuse(self, subscription: Subscription, code: str, message: str) -> None:
        if not subscription.ended:
            self._end(subscription)
            error = WatchResponse.Failure(code=code, message=message)
            refusal = WatchResponse(subscriptions=[subscription.id], error=error)
            self.send(subscription, lambda: [refusal])

    def close(self) -> None:
        self._closed = True
        self._has_news.set()

    async def responses(self) -> AsyncIterator[WatchResponse]:
        """What is ready goes in one message, since a write costs more than a view."""
        while not self._closed:
            await self._has_news.wait()
            self._has_news.clear()
            ready = self._ready()
            for first in ready:
                first.more.extend(islice(ready, MAX_IN_A_MESSAGE - 1))
                yield first

    def _ready(self) -> Iterator[WatchResponse]:
        while self._waiting and not self._closed:
            for update in self._waiting.popitem(last=False)[1]:
                yield from update()
