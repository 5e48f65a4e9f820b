"""Spares a game that both players are looking at from writing a job for each move."""

from collections.abc import Collection

from cachetools import LRUCache
from sqlalchemy import Connection

from game_svc.jobs.runner import Runner
from game_svc.live.presence import Presence
from game_svc.model.clock import Clock
from game_svc.model.notices import NoticeKind, Occasion
from game_svc.notices.judge import LOOK_AGAIN_MS, next_look_at_ms
from game_svc.notices.occasions import awaited
from game_svc.storage.database import Database
from game_svc.storage.presence import Place, find_looking
from game_svc.tables.store import TableStore

CHECK_SECONDS = 1
MAX_REMEMBERED = 20_000
BATCH = 500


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
        # When each spared turn began, and when to look again.
        self._spared: dict[Occasion, tuple[int, int]] = {}

    def seems_to_look(self, occasion: Occasion) -> bool:
        return self.looks_here(occasion) or _place(occasion) in self._elsewhere

    def looks_here(self, occasion: Occasion) -> bool:
        return self._presence.is_looking_here(*_place(occasion))

    def spare(self, turn: Occasion, now: int) -> None:
        self._spared[turn] = now, now + LOOK_AGAIN_MS[0]

    def find(self, connection: Connection, occasions: Collection[Occasion]) -> set[Place]:
        return find_looking(connection, [_place(each) for each in occasions], self._clock())

    def note(self, occasion: Occasion, looking: Collection[Place]) -> None:
        if _place(occasion) in looking and not self.looks_here(occasion):
            self._elsewhere[_place(occasion)] = True
        else:
            self._elsewhere.pop(_place(occasion), None)

    async def check(self) -> None:
        now = self._clock()
        due = {turn: times for turn, times in self._spared.items() if times[1] <= now}
        unseen = [turn for turn in due if not self.looks_here(turn) and self._may_stand(turn)]
        for start in range(0, len(unseen), BATCH):
            batch = unseen[start : start + BATCH]
            looking = await self._database.read(self.find, batch)
            for turn in batch:
                self.note(turn, looking)
            if gone := sorted(turn for turn in batch if _place(turn) not in looking):
                kinds = NoticeKind.TURN, NoticeKind.WARNING
                jobs = (turn._replace(kind=kind).job(now) for turn in gone for kind in kinds)
                await self._runner.schedule(*jobs)
            for turn in gone:
                self._spared.pop(turn, None)
        for turn, times in due.items():
            if self._spared.get(turn) == times:
                del self._spared[turn]
                if at_ms := next_look_at_ms(times[0], now):
                    self._spared[turn] = times[0], at_ms

    def _may_stand(self, turn: Occasion) -> bool:
        table = self._store.remembered(turn.game_id)
        return table is None or turn.player_id in awaited(table)


def _place(occasion: Occasion) -> Place:
    return occasion.player_id, occasion.game_id
