"""Subscriptions to a player's own games. Every open page has one."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from game_svc.live.stream import Stream, Subscription
from game_svc.model.errors import unauthenticated
from game_svc.model.player import Session
from game_svc.model.table import Table
from game_svc.storage.database import Database
from game_svc.storage.lists import Listing, list_own_games
from game_svc.support.loops import Backlog
from game_svc.tables.store import TableStore
from game_svc.tables.summaries import RECENT_RESULTS, own_games_of, own_summary_of
from letterhall.sentences import say
from letterhall.v1.game_pb2 import GameSummary, WatchResponse

# One player's list is read at most this often, and sent for a move at most this often.
READ_SECONDS = 0.25
SEND_SECONDS = 1.0


@dataclass(slots=True)
class Entry:
    """Its summary is made when the list is first sent with it, which may be never."""

    listing: Listing
    made: tuple[frozenset[str], GameSummary] | None = None

    @property
    def version(self) -> int:
        return self.listing.table.version

    def summary(self, session: Session) -> GameSummary:
        if self.made is None or self.made[0] != session.muted:
            listing = self.listing
            listing = replace(listing, standing=listing.standing or listing.table.standing)
            self.made = session.muted, own_summary_of(listing, session.player.id, session.muted)
        return self.made[1]


class OwnGamesFeed:
    """A move changes one entry of a list. Any other news has the list read again."""

    def __init__(self, store: TableStore, database: Database) -> None:
        self._store = store
        self._database = database
        self._audience: dict[str, set[Subscription]] = {}
        self._lists: dict[str, dict[str, Entry]] = {}
        # For each game, the players whose lists have it.
        self._followers: dict[str, set[str]] = {}
        self._heard_while_reading: dict[str, float] | None = None
        self.stale = Backlog(self._reload, batch=1, pause=READ_SECONDS)
        self.changed_elsewhere = Backlog(self._load_games, batch=50, pause=READ_SECONDS)
        self.unsent = Backlog(self._send_all, batch=1000, pause=SEND_SECONDS)

    async def add(self, subscriptions: list[Subscription]) -> None:
        for subscription in subscriptions:
            if player_id := subscription.player_id:
                subscription.version = 0
                self._audience.setdefault(player_id, set()).add(subscription)
                self.stale.add(player_id)
            else:
                subscription.stream.refuse(subscription, unauthenticated(say("Sign in first.")))

    def remove(self, subscription: Subscription) -> None:
        player_id = subscription.player_id or ""
        audience = self._audience.get(player_id, set())
        audience.discard(subscription)
        if not audience:
            self._audience.pop(player_id, None)
            self._forget(player_id)

    def publish(self, table: Table) -> None:
        for player_id in self._behind(table.id, table.version):
            if table.status == "playing" and player_id in table.player_ids:
                self._lists[player_id][table.id] = Entry(Listing(table, table.status, None, None))
                self.unsent.add_all(s for s in self._audience[player_id] if s.game_id != table.id)
            else:
                self.stale.add(player_id)
        self.invalidate(table.player_ids - self._followers.get(table.id, set()))

    def hear_of(self, game_id: str, version: float = float("inf")) -> None:
        if self._behind(game_id, version):
            self.changed_elsewhere.add(game_id)

    def invalidate(self, player_ids: Iterable[str]) -> None:
        self.stale.add_all(player_id for player_id in player_ids if player_id in self._audience)

    def invalidate_all(self) -> None:
        self.stale.add_all(self._audience)

    def _behind(self, game_id: str, version: float) -> list[str]:
        """The players whose lists lack this version. One that is being read is checked after."""
        if (heard := self._heard_while_reading) is not None:
            heard[game_id] = max(version, heard.get(game_id, 0))
        followers = self._followers.get(game_id, ())
        return [each for each in followers if self._lists[each][game_id].version < version]

    async def _load_games(self, game_ids: list[str]) -> None:
        found = {table.id: table for table in await self._store.load_many(game_ids)}
        for game_id in game_ids:
            if table := found.get(game_id):
                self.publish(table)
            else:
                self.invalidate(self._followers.get(game_id, ()))

    async def _reload(self, player_ids: list[str]) -> None:
        (player_id,) = player_ids
        heard = self._heard_while_reading = dict[str, float]()
        try:
            listings = await self._database.read(list_own_games, player_id, RECENT_RESULTS)
        finally:
            self._heard_while_reading = None
        if player_id not in self._audience:
            return
        entries = {listing.table.id: Entry(listing) for listing in listings}
        if any(entry.version < heard.get(game_id, 0) for game_id, entry in entries.items()):
            self.stale.add(player_id)
        has_changed = _versions(self._forget(player_id)) != _versions(entries)
        self._lists[player_id] = entries
        for game_id in entries:
            self._followers.setdefault(game_id, set()).add(player_id)
        await self._send_all([s for s in self._audience[player_id] if has_changed or not s.version])

    async def _send_all(self, subscriptions: list[Subscription]) -> None:
        """A player's pages on one stream share a response."""
        alike: dict[tuple[Stream, str], list[Subscription]] = defaultdict(list)
        for subscription in subscriptions:
            if not subscription.ended and subscription.player_id in self._lists:
                subscription.version = 1
                alike[subscription.stream, subscription.player_id or ""].append(subscription)
        for (stream, player_id), group in alike.items():
            stream.send((self, *group), partial(self._responses, player_id, group), kept=1)

    def _responses(self, player_id: str, group: list[Subscription]) -> list[WatchResponse]:
        ids, session = [each.id for each in group if not each.ended], group[0].session
        if not (ids and session and player_id in self._lists):
            return []
        games = own_games_of(entry.summary(session) for entry in self._lists[player_id].values())
        return [WatchResponse(subscriptions=ids, my_games=games)]

    def _forget(self, player_id: str) -> dict[str, Entry]:
        entries = self._lists.pop(player_id, {})
        for game_id in entries:
            self._followers[game_id].discard(player_id)
            if not self._followers[game_id]:
                del self._followers[game_id]
        return entries


def _versions(entries: dict[str, Entry]) -> dict[str, int]:
    return {game_id: entry.version for game_id, entry in entries.items()}
