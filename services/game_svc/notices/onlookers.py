"""Spares a game that both players are looking at from writing a job for each move."""

from collections.abc import Collection
from typing import NamedTuple

from cachetools import LRUCache
from sqlalchemy import Connection

from game_svc.jobs.runner import Runner
from game_svc.live.presence import Presence
from game_svc.model.clock import Clock
from game_svc.model.notices import NoticeKind, Occasion
from game_svc.model.table import Table
from game_svc.notices.judge import LOOK_AGAIN_MS, next_look_at_ms
from game_svc.notices.occasions import awaited
from game_svc.storage.database import Database
from game_svc.storage.presence import Place, find_looking
from game_svc.tables.store import TableStore

CHECK_SECONDS = 1
MAX_REMEMBERED = 20_000
BATCH = 500


class _Spared(NamedTuple):
    turn: int
    began_at_ms: int
    look_at_ms: int


class Onlookers:
    """A turn that is spared its job is kept in memory, and gets one if its player proves gone."""

    def __init__(
        self,
        presence: Presence,
        store: TableStore,
        database: Database,
        runner: Runner,
        clock: Clock,
    ) -> None:
        self._presence = presence
        self._store = store
        self._database = database
        self._runner = runner
        self._clock = clock
        # Those last found looking through another replica.
        self._elsewhere: LRUCache[Place, bool] = LRUCache(MAX_REMEMBERED)
        self._spared: dict[Occasion, _Spared] = {}

    def seems_to_look(self, occasion: Occasion) -> bool:
        return self.looks_here(occasion) or _place(occasion) in self._elsewhere

    def looks_here(self, occasion: Occasion) -> bool:
        return self._presence.is_looking_here(*_place(occasion))

    def spare(self, turn: Occasion, table: Table) -> None:
        now = table.updated_at_ms
        self._spared[turn] = _Spared(_turn_of(table), now, now + LOOK_AGAIN_MS[0])

    def find(self, connection: Connection, occasions: Collection[Occasion]) -> set[Place]:
        return find_looking(connection, [_place(each) for each in occasions], self._clock())

    def note(self, occasion: Occasion, looking: Collection[Place]) -> None:
        if _place(occasion) in looking and not self.looks_here(occasion):
            self._elsewhere[_place(occasion)] = True
        else:
            self._elsewhere.pop(_place(occasion), None)

    async def check(self) -> None:
        now = self._clock()
        due = {turn: spared for turn, spared in self._spared.items() if spared.look_at_ms <= now}
        unseen = [t for t in due if not self.looks_here(t) and self._may_stand(t, due[t])]
        gone: set[Occasion] = set()
        for start in range(0, len(unseen), BATCH):
            gone.update(await self._queue_for_the_gone(unseen[start : start + BATCH], now))
        for turn, spared in due.items():
            if self._spared.get(turn) is spared:
                del self._spared[turn]
                if turn not in gone and (at_ms := next_look_at_ms(spared.began_at_ms, now)):
                    self._spared[turn] = spared._replace(look_at_ms=at_ms)

    async def _queue_for_the_gone(self, turns: list[Occasion], now: int) -> list[Occasion]:
        looking = await self._database.read(self.find, turns)
        for turn in turns:
            self.note(turn, looking)
        if gone := sorted(turn for turn in turns if _place(turn) not in looking):
            kinds = NoticeKind.TURN, NoticeKind.WARNING
            await self._runner.schedule(*(t._replace(kind=k).job(now) for t in gone for k in kinds))
        return gone

    def _may_stand(self, turn: Occasion, spared: _Spared) -> bool:
        table = self._store.remembered(turn.game_id)
        if table is None:
            return True
        # A later turn of theirs has had a notice of its own.
        is_later = _turn_of(table) > spared.turn
        return turn.player_id in awaited(table) and not is_later


def _turn_of(table: Table) -> int:
    return table.game.turn if table.game else -1


def _place(occasion: Occasion) -> Place:
    return occasion.player_id, occasion.game_id
