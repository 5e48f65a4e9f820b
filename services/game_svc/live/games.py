"""Subscriptions to single games."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

from game_svc.live.changes import Changes
from game_svc.live.stream import Stream, Subscription
from game_svc.model.table import Table
from game_svc.storage.database import Database
from game_svc.storage.loading import find_versions
from game_svc.support.loops import Backlog
from game_svc.tables.store import TableStore, no_such_game
from game_svc.tables.views import Snapshot, Views, whole_view
from letterhall import patches
from letterhall.v1.game_pb2 import GameChange, WatchResponse


class GameFeed:
    def __init__(self, store: TableStore, database: Database, views: Views) -> None:
        self._store = store
        self._database = database
        self._views = views
        self._audience: dict[str, set[Subscription]] = {}
        self._announced: dict[str, int] = {}
        # Games known to have changed elsewhere, and games that only may have.
        self.stale = Backlog(self._reload, batch=50)
        self.unverified = Backlog(self._compare_versions, batch=500)

    async def add(self, subscriptions: list[Subscription]) -> None:
        # Subscribe first and read second, so that no change can fall between the two.
        for subscription in subscriptions:
            self._audience.setdefault(subscription.game_id, set()).add(subscription)
        await self._load_and_publish(list({s.game_id for s in subscriptions}), subscriptions)

    def remove(self, subscription: Subscription) -> None:
        audience = self._audience.get(subscription.game_id, set())
        audience.discard(subscription)
        if not audience:
            self._audience.pop(subscription.game_id, None)
            self._announced.pop(subscription.game_id, None)

    def publish(self, table: Table) -> None:
        if audience := self._audience.get(table.id):
            self._announced[table.id] = max(table.version, self._announced.get(table.id, 0))
            for stream in {s.stream for s in audience if _lacks(s, table)}:
                stream.send(table.id, partial(self._responses, stream, table))

    def hear_of(self, game_id: str, version: int) -> None:
        if game_id in self._audience and self._announced.get(game_id, 0) < version:
            self.stale.add(game_id)

    def resend_clocks(self) -> None:
        """An outage changes clocks and notices, though no game gets a new version for it."""
        for game_id, audience in self._audience.items():
            table = self._store.remembered(game_id)
            if table and table.game and not table.is_over:
                for subscription in audience:
                    subscription.version = min(subscription.version, table.version - 1)
                self.publish(table)

    def invalidate(self, game_id: str) -> None:
        if game_id in self._audience:
            self.unverified.add(game_id)

    def invalidate_all(self) -> None:
        self.unverified.add_all(self._audience)

    async def _compare_versions(self, game_ids: list[str]) -> None:
        for game_id, version in (await self._database.read(find_versions, game_ids)).items():
            self.hear_of(game_id, version)

    async def _reload(self, game_ids: list[str]) -> None:
        await self._load_and_publish([game_id for game_id in game_ids if game_id in self._audience])

    async def _load_and_publish(
        self, game_ids: list[str], added: Iterable[Subscription] = ()
    ) -> None:
        found = {table.id: table for table in await self._store.load_many(game_ids)}
        for subscription in added:
            if table := found.get(subscription.game_id):
                subscription.version, subscription.is_read = table.version - 1, True
        for game_id in game_ids:
            if table := found.get(game_id):
                self.publish(table)
            else:
                for subscription in list(self._audience.get(game_id, ())):
                    subscription.stream.refuse(subscription, no_such_game())

    def _responses(self, stream: Stream, table: Table) -> list[WatchResponse]:
        """A change where one will do, or else a view for each player and one for the watchers."""
        # Those who take changes by what they last had, and then all by seat.
        alike: dict[int, dict[int | None, list[Subscription]]] = defaultdict(dict)
        for subscription in self._audience.get(table.id, ()):
            if subscription.stream is stream and _lacks(subscription, table):
                subscription.version, seat = table.version, table.seat_of(subscription.player_id)
                had = subscription.baseline and subscription.baseline.shared
                alike[id(had)].setdefault(seat, []).append(subscription)
        snapshot = self._views.snapshot(table)
        changes_since = cache(partial(Changes, snapshot))
        return [
            response
            for by_seat in alike.values()
            for response in _updates([*by_seat.values()], snapshot, changes_since)
        ]


def _updates(
    groups: list[list[Subscription]], snapshot: Snapshot, changes_since: Callable[[int], Changes]
) -> Iterator[WatchResponse]:
    """Those in a group see the same, and all the groups last had the same shared fields."""
    table, had = snapshot.table, groups[0][0].baseline
    since = Changes.first_turn(had.shared.table, table) if had else None
    parts = []
    for group in groups:
        session, baseline, ids = group[0].session, group[0].baseline, [each.id for each in group]
        own = baseline and since is not None and changes_since(since).own_patch(baseline, session)
        if own:
            patch, baseline = own
            parts.append(GameChange.Part(subscriptions=ids, own=patches.encode(patch)))
        else:
            view, baseline = whole_view(snapshot, session), None
            if table.game and any(each.takes_changes for each in group):
                baseline = changes_since(table.game.turn).baseline(session, len(view.story))
            yield WatchResponse(subscriptions=ids, game=view)
        for subscription in group:
            subscription.baseline = baseline if subscription.takes_changes else None
    if had and since is not None and parts:
        shared = patches.encode(changes_since(since).shared_patch(had.shared))
        yield WatchResponse(change=GameChange(version=table.version, shared=shared, parts=parts))


def _lacks(subscription: Subscription, table: Table) -> bool:
    return subscription.is_read and subscription.version < table.version
