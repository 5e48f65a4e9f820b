"""Subscriptions to the lobby."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from game_svc.live.stream import Stream, Subscription
from game_svc.storage.database import Database
from game_svc.storage.lists import list_lobby
from game_svc.support.loops import Backlog
from game_svc.tables.summaries import Lobby, lobby_of
from letterhall.v1.game_pb2 import WatchResponse

# The lobby is read at most this often, however many games are being played.
LOBBY_SECONDS = 0.5


class LobbyFeed:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._audience: set[Subscription] = set()
        self._lobby: Lobby | None = None
        self._version = 0
        self.stale = Backlog(self._reload, batch=1, pause=LOBBY_SECONDS)

    async def add(self, subscriptions: list[Subscription]) -> None:
        for subscription in subscriptions:
            subscription.version = 0
        self._audience.update(subscriptions)
        self.invalidate()

    def remove(self, subscription: Subscription) -> None:
        self._audience.discard(subscription)

    def invalidate(self) -> None:
        if self._audience:
            self.stale.add("lobby")

    async def _reload(self, _subjects: list[str]) -> None:
        lobby = await self._database.read(list_lobby)
        if lobby != self._lobby:
            self._lobby, self._version = lobby, self._version + 1
        for stream in {s.stream for s in self._audience if s.version < self._version}:
            stream.send(self, partial(self._responses, stream, lobby, self._version), kept=1)

    def _responses(self, stream: Stream, lobby: Lobby, version: int) -> Iterator[WatchResponse]:
        shown = {
            player for part in lobby for listing in part for player in listing.table.player_ids
        }
        alike = defaultdict(list)
        for subscription in self._audience:
            if subscription.stream is stream and subscription.version < version:
                subscription.version, player_id = version, subscription.player_id
                alike[player_id if player_id in shown else None].append(subscription.id)
        strangers = lobby_of(lobby, None)
        for player_id, ids in alike.items():
            yield WatchResponse(subscriptions=ids, lobby=lobby_of(lobby, player_id, strangers))
