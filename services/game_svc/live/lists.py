"""Subscriptions to the lobby and to a player's own games. Both are read again, not patched."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

from game_svc.live.stream import Stream, Subscription
from game_svc.loops import Backlog
from game_svc.storage.database import Database
from game_svc.storage.lists import list_lobby, list_own_games
from game_svc.tables.summaries import RECENT_RESULTS, Lobby, lobby_of, own_games_of
from game_svc.tables.table import Table
from letterhall.v1.game_pb2 import ListMyGamesResponse, WatchResponse

# The lobby is read at most this often, however many games are being played.
LOBBY_SECONDS = 0.5
OWN_GAMES_SECONDS = 0.25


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
        self.doubt()

    def remove(self, subscription: Subscription) -> None:
        self._audience.discard(subscription)

    def doubt(self) -> None:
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
        for player_id, ids in alike.items():
            yield WatchResponse(subscriptions=ids, lobby=lobby_of(lobby, player_id))


class OwnGamesFeed:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._audience: dict[str, set[Subscription]] = {}
        self._sent: dict[str, ListMyGamesResponse] = {}
        self._followers: dict[str, set[str]] = {}
        self._reading: str | None = None
        self._heard_while_reading: set[str] = set()
        self.stale = Backlog(self._reload, batch=1, pause=OWN_GAMES_SECONDS)

    async def add(self, subscriptions: list[Subscription]) -> None:
        for subscription in subscriptions:
            if player_id := subscription.player_id:
                subscription.version = 0
                self._audience.setdefault(player_id, set()).add(subscription)
                self.stale.add(player_id)
            else:
                subscription.stream.refuse(subscription, "unauthenticated", "Sign in first.")

    def remove(self, subscription: Subscription) -> None:
        player_id = subscription.player_id or ""
        audience = self._audience.get(player_id, set())
        audience.discard(subscription)
        if not audience:
            self._audience.pop(player_id, None)
            self._unfollow(player_id)

    def publish(self, table: Table) -> None:
        self.hear_of(table.id)
        self.doubt(table.player_ids)

    def hear_of(self, game_id: str) -> None:
        self.stale.add_all(self._followers.get(game_id, ()))
        if self._reading:
            self._heard_while_reading.add(game_id)

    def doubt(self, player_ids: Iterable[str]) -> None:
        self.stale.add_all(player_id for player_id in player_ids if player_id in self._audience)

    def doubt_all(self) -> None:
        self.stale.add_all(self._audience)

    async def _reload(self, player_ids: list[str]) -> None:
        (player_id,) = player_ids
        self._reading, self._heard_while_reading = player_id, set()
        try:
            listings = await self._database.read(list_own_games, player_id, RECENT_RESULTS)
        finally:
            self._reading = None
        if player_id not in self._audience:
            return
        games, before = own_games_of(listings, player_id), self._unfollow(player_id)
        self._sent[player_id] = games
        for game in games.games:
            self._followers.setdefault(game.id, set()).add(player_id)
            if game.id in self._heard_while_reading:
                self.stale.add(player_id)
        for subscription in self._audience[player_id]:
            if games != before or not subscription.version:
                subscription.version = 1
                update = partial(_own_games_response, subscription, games)
                subscription.stream.send((self, subscription.id), update, kept=1)

    def _unfollow(self, player_id: str) -> ListMyGamesResponse | None:
        """Forget the list that was last sent, and return it."""
        sent = self._sent.pop(player_id, None)
        for game in sent.games if sent else ():
            self._followers[game.id].discard(player_id)
            if not self._followers[game.id]:
                del self._followers[game.id]
        return sent


def _own_games_response(to: Subscription, games: ListMyGamesResponse) -> list[WatchResponse]:
    return [] if to.ended else [WatchResponse(subscriptions=[to.id], my_games=games)]
