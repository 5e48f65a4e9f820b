"""Who is here, and which game they are looking at. Other replicas learn it from the database."""

from collections import Counter
from contextlib import suppress

from game_svc.live.stream import Subscription
from game_svc.model.clock import Clock
from game_svc.model.ids import is_id, new_id
from game_svc.storage import presence as stored
from game_svc.storage.database import Conflict, Database
from game_svc.storage.presence import Place
from game_svc.support.loops import Backlog

RENEW_SECONDS = 2
WRITE_SECONDS = 0.25


class Presence:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._replica_id = new_id()
        self._pages = Counter[Place]()
        self.unwritten = Backlog(self._write, batch=200, pause=WRITE_SECONDS)

    def is_looking_here(self, player_id: str, game_id: str) -> bool:
        """By this replica's own sockets, at no cost. `storage.presence` knows of them all."""
        return (player_id, game_id) in self._pages

    def add(self, subscription: Subscription) -> None:
        if place := _place_of(subscription):
            self._pages[place] += 1
            if self._pages[place] == 1:
                self.unwritten.add(place)

    def remove(self, subscription: Subscription) -> None:
        if place := _place_of(subscription):
            self._pages[place] -= 1
            if not self._pages[place]:
                del self._pages[place]
                self.unwritten.add(place)

    async def renew(self) -> None:
        if not await self._database.write(stored.renew, self._replica_id, self._clock()):
            self.unwritten.add_all(self._pages)

    async def _write(self, places: list[Place]) -> None:
        came = [place for place in places if place in self._pages]
        went = [place for place in places if place not in self._pages]
        with suppress(Conflict):  # The replica's own row is gone, so `renew` writes them all again.
            await self._database.write(stored.record, self._replica_id, came, went)


def _place_of(subscription: Subscription) -> Place | None:
    player_id, game_id = subscription.player_id, subscription.game_id
    if player_id is None or subscription.is_away:
        return None
    return player_id, game_id if is_id(game_id) else ""
