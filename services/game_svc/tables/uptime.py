"""Knows when the hall could not take a move, so that clocks can be given that time back.

Every replica that can reach the database and the lexicon, and hears from a front end, advances
one shared heartbeat. A gap in it is an outage, whatever its cause.
"""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from game_svc.clients.lexicon import Lexicon
from game_svc.model.clock import DAY, SECOND, Clock
from game_svc.model.table import Notice, Table
from game_svc.storage import outages
from game_svc.storage.database import Database
from game_svc.support.loops import repeat
from game_svc.support.metrics import OUTAGE_SECONDS
from game_svc.tables.missing_words import MissingWords
from letterhall.rules import Game, give_back
from letterhall.runtime.errors import ServiceError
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
        self._missing_words = MissingWords(database, lexicon)
        self._database_failed = False
        self.lexicon_is_up = False
        self.on_outage_ended: list[Callable[[], None]] = []

    @property
    def is_down(self) -> bool:
        return self._checked_at_ms - self._served_at_ms > GAP_MS

    @property
    def is_current(self) -> bool:
        """Whether the database has answered lately."""
        return self._clock() - self._checked_at_ms <= GAP_MS

    @property
    def database_is_up(self) -> bool:
        return self.is_current and not self._database_failed

    def lacks_words(self, table: Table) -> bool:
        """Whether the game is paused because the lexicon does not have its word list."""
        is_playing = table.game is not None and not table.is_over
        return is_playing and self._missing_words.lacks(table.options.words, table.words_hash)

    def hear_front_end(self) -> None:
        self._front_end_at_ms = self._clock()

    def outages_after(self, moment: int) -> list[tuple[int, int]]:
        """When each began and ended, of those that have ended since this moment."""
        first = len(self._outages)
        while first and self._outages[first - 1][1] > moment:
            first -= 1
        return self._outages[first:]

    def credit(self, game: Game, words_hash: str, now: int) -> Game:
        """The game with the time of every known outage given back."""
        if game.due_at_ms is None:
            return game
        spans = self.outages_after(game.flow.running_from_ms)
        spans += self._missing_words.spans(game.options.words, words_hash, now)
        if self.is_down:
            spans.append((self._served_at_ms, now))
        for began, ended in sorted(spans):
            game = give_back(game, began, ended)
        return game

    def as_shown(self, table: Table, now: int) -> Table:
        """With what outages mean for it, though no change has stored that yet."""
        if (
            table.game
            and (game := self.credit(table.game, table.words_hash, now)) is not table.game
        ):
            table = replace(table, game=game)
        if self.lacks_words(table):
            table = replace(table, notices=frozenset({Notice.WORDS_MISSING}))
        return table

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
        names = await self._lexicon.probe()
        self.lexicon_is_up = names is not None
        try:
            await self._share_beat(names)
        except ServiceError:
            self._database_failed = True
            raise
        self._database_failed = False

    async def _share_beat(self, names: list[str] | None) -> None:
        pulse = await self._database.read(outages.read_pulse)
        now, served_at, outage_at = self._clock(), pulse.served_at_ms, pulse.last_outage_at_ms
        # Before the beat, so that no deadline is judged until it is known which games are paused.
        if await self._missing_words.check(names, served_at or now, now, now - MEMORY_MS):
            self._tell()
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
            self._tell()

    def _tell(self) -> None:
        for tell in self.on_outage_ended:
            tell()
