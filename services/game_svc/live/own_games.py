"""Subscriptions to a player's own games. Every open page has one."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from game_svc.live.stream import Subscription
from game_svc.model.errors import unauthenticated
from game_svc.model.table import Table
from game_svc.storage.database import Database
from game_svc.storage.lists import Listing, list_own_games
from game_svc.support.loops import Backlog
from game_svc.tables.summaries import RECENT_RESULTS, own_games_of, own_summary_of
from letterhall.sentences import say
from letterhall.v1.game_pb2 import WatchResponse

# One player's list is read at most this often.
OWN_GAMES_SECONDS = 0.25


class OwnGamesFeed:
    """A move stored here changes one entry of a list. Any other news has the list read again."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._audience: dict[str, set[Subscription]] = {}
        self._lists: dict[str, dict[str, Listing]] = {}
        # For each game, the players whose lists have it.
        self._followers: dict[str, set[str]] = {}
        self._heard_while_reading: dict[str, float] | None = None
        self.stale = Backlog(self._reload, batch=1, pause=OWN_GAMES_SECONDS)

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
        followers = self._followers.get(table.id, set())
        if followers and table.status == "playing":
            for player_id in followers & table.player_ids:
                entries = self._lists[player_id]
                if entries[table.id].table.version < table.version:
                    entries[table.id] = Listing(table, table.status, None, None)
                    audience = self._audience[player_id]
                    self._send(player_id, [s for s in audience if s.game_id != table.id])
        self.hear_of(table.id, table.version)
        self.invalidate(table.player_ids - followers)

    def hear_of(self, game_id: str, version: float = float("inf")) -> None:
        for player_id in self._followers.get(game_id, ()):
            if self._lists[player_id][game_id].table.version < version:
                self.stale.add(player_id)
        if (heard := self._heard_while_reading) is not None:
            heard[game_id] = max(version, heard.get(game_id, 0))

    def invalidate(self, player_ids: Iterable[str]) -> None:
        self.stale.add_all(player_id for player_id in player_ids if player_id in self._audience)

    def invalidate_all(self) -> None:
        self.stale.add_all(self._audience)

    async def _reload(self, player_ids: list[str]) -> None:
        (player_id,) = player_ids
        heard = self._heard_while_reading = dict[str, float]()
        try:
            listings = await self._database.read(list_own_games, player_id, RECENT_RESULTS)
        finally:
            self._heard_while_reading = None
        if player_id not in self._audience:
            return
        entries = {listing.table.id: listing for listing in listings}
        if any(entry.table.version < heard.get(game_id, 0) for game_id, entry in entries.items()):
            self.stale.add(player_id)
        has_changed = _versions(self._forget(player_id) or {}) != _versions(entries)
        self._lists[player_id] = entries
        for game_id in entries:
            self._followers.setdefault(game_id, set()).add(player_id)
        self._send(
            player_id, [s for s in self._audience[player_id] if has_changed or not s.version]
        )

    def _send(self, player_id: str, subscriptions: Iterable[Subscription]) -> None:
        for subscription in subscriptions:
            subscription.version = 1
            update = partial(_responses, subscription, self._lists[player_id])
            subscription.stream.send((self, subscription.id), update, kept=1)

    def _forget(self, player_id: str) -> dict[str, Listing] | None:
        entries = self._lists.pop(player_id, None)
        for game_id in entries or ():
            self._followers[game_id].discard(player_id)
            if not self._followers[game_id]:
                del self._followers[game_id]
        return entries


def _versions(entries: dict[str, Listing]) -> dict[str, int]:
    return {game_id: listing.table.version for game_id, listing in entries.items()}


def _responses(to: Subscription, entries: dict[str, Listing]) -> list[WatchResponse]:
    if to.ended or to.session is None:
        return []
    games = own_games_of(
        # A move leaves its game's standing to be worked out here, if the list is ever sent.
        own_summary_of(
            replace(each, standing=each.standing or each.table.standing),
            to.session.player.id,
            to.session.muted,
        )
        for each in entries.values()
    )
    return [WatchResponse(subscriptions=[to.id], my_games=games)]
