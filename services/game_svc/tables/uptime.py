"""Knows when the hall could not take a move, so that clocks can be given that time back.

Every replica that can reach the database and the lexicon, and hears from a front end, advances
one shared heartbeat. A gap in it is an outage, whatever its cause.
"""

import asyncio
from collections.abc import Callable

from game_svc.clients.lexicon import Lexicon
from game_svc.model.clock import DAY, SECOND, Clock
from game_svc.storage import outages
from game_svc.storage.database import Database
from game_svc.support.loops import repeat
from game_svc.support.metrics import OUTAGE_SECONDS
from letterhall.rules import Game, give_back
from letterhall.runtime.logs import log

BEAT_SECONDS = 0.5
GAP_MS = 1500
FRONT_END_SILENCE_MS = 1200
# Longer than any one turn can last.
MEMORY_MS = 400 * DAY


class Uptime:
    def __init__(self, database: Database, lexicon: Lexicon, clock: Clock) -> None:
        self._database = database
        self._lexicon = lexicon
        self._clock = clock
        self._served_at_ms = self._checked_at_ms = 0
        self._front_end_at_ms = 0
        self._outages: list[tuple[int, int]] = []
        self._last_outage_at_ms = 0
        self._beating = asyncio.Lock()
        self.lexicon_is_up = False
        self.on_outage_ended: list[Callable[[], None]] = []

    @property
    def is_down(self) -> bool:
        return self._checked_at_ms - self._served_at_ms > GAP_MS

    @property
    def is_current(self) -> bool:
        """Whether the database has answered lately."""
        return self._clock() - self._checked_at_ms <= GAP_MS

    def hear_front_end(self) -> None:
        self._front_end_at_ms = self._clock()

    def credit(self, game: Game, now: int) -> Game:
        """The game with the time of every known outage given back."""
        if game.due_at_ms is None:
            return game
        first = len(self._outages)
        while first and self._outages[first - 1][1] > game.flow.running_from_ms:
            first -= 1
        for began, ended in self._outages[first:]:
            game = give_back(game, began, ended)
        return give_back(game, self._served_at_ms, now) if self.is_down else game

    async def learn_of(self, moment: int) -> None:
        """Return once it is known whether a move could have been taken at this moment."""
        while not self._knows_of(moment):
            async with self._beating:
                if not self._knows_of(moment):
                    await self._beat()
            if not self._knows_of(moment):
                await asyncio.sleep(BEAT_SECONDS / 4)

    async def run(self) -> None:
        await repeat(self.beat, BEAT_SECONDS)

    async def beat(self) -> None:
        async with self._beating:
            await self._beat()

    def _knows_of(self, moment: int) -> bool:
        return self._served_at_ms >= moment or (self.is_down and self.is_current)

    async def _beat(self) -> None:
        self.lexicon_is_up = await self._lexicon.is_up()
        pulse = await self._database.read(outages.read_pulse)
        now, served_at, outage_at = self._clock(), pulse.served_at_ms, pulse.last_outage_at_ms
        has_front_end = now - self._front_end_at_ms <= FRONT_END_SILENCE_MS
        can_serve = self.lexicon_is_up and (has_front_end or not pulse.expects_front_end)
        if can_serve and now > served_at:
            gap = now - served_at if served_at else 0
            outage_at = now if gap > GAP_MS else outage_at
            if not await self._database.write(
                outages.beat, served_at, now, outage_at, has_front_end
            ):
                return  # Another replica came first. The next beat reads what it wrote.
            if gap > GAP_MS:
                OUTAGE_SECONDS.inc(gap / SECOND)
                log.info("outage ended", seconds=gap / SECOND)
            served_at = now
        if is_news := outage_at > self._last_outage_at_ms:
            after = max(self._last_outage_at_ms, now - MEMORY_MS)
            self._outages += await self._database.read(outages.list_outages, after)
            self._last_outage_at_ms = self._outages[-1][1] if self._outages else outage_at
        self._served_at_ms, self._checked_at_ms = served_at, now
        if is_news:
            for tell in self.on_outage_ended:
                tell()
