"""Keeps a number of games going on one stack, and makes moves in them at a chosen rate."""

import asyncio
import math
import random
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import aiohttp

from bench.load.players import PATIENCE_SECONDS, Caller, Failed, Json, Table
from bench.load.stacks import Stack

SETTING_UP_AT_ONCE = 24
FIRST_LATE_TURN = 20
# So many moves in each game can be thought of before the clock starts.
MOVES_FORESEEN = 2


@dataclass
class Window:
    """What was measured over some time. Delays and CPU are in seconds."""

    seconds: float = 0.0
    delays: list[float] = field(default_factory=list)
    # From a person's move until the computer's reply to it was shown.
    replies: list[float] = field(default_factory=list)
    # What each late move between people sent to each of their sockets.
    late_bytes: list[int] = field(default_factory=list)
    failures: Counter[str] = field(default_factory=Counter)
    cpu: Counter[str] = field(default_factory=Counter)
    own_cpu: float = 0.0
    # At the end of each stretch, which is when they are fewest.
    live_games: list[int] = field(default_factory=list)

    @property
    def moves(self) -> int:
        return len(self.delays) + len(self.replies)

    @property
    def rate(self) -> float:
        return self.moves / self.seconds

    def delay_ms(self, share: float) -> float:
        return 1000 * quantile(self.delays, share)

    def cpu_ms(self, part: str | None = None) -> float:
        """For each move."""
        return 1000 * (self.cpu[part] if part else self.cpu.total()) / self.moves


def quantile(values: Sequence[float], share: float) -> float:
    return sorted(values)[round(share * (len(values) - 1))] if values else math.nan


class Traffic:
    def __init__(self, http: aiohttp.ClientSession, stack: Stack) -> None:
        self._stack = stack
        self._caller = Caller(http, stack.url, stack.whole_views, stack.away)
        self._idle = asyncio.Queue[Table]()
        self._rng = random.Random(0)
        self._tables: list[Table] = []
        self._sitting_out: set[Table] = set()

    @property
    def live_games(self) -> int:
        """Those in play with their sockets open."""
        return sum(table.is_live for table in self._tables)

    async def fill(self, games: int, most_moves: int = 0) -> None:
        """Clear away finished games and begin new ones, each played up to `most_moves` in."""
        for table in self._tables:
            if not table.is_live:
                await table.close()
        self._tables = [table for table in self._tables if table.is_live]
        missing = range(games - len(self._tables))
        ages = iter([self._rng.randint(0, most_moves) for _ in missing])

        async def set_up() -> None:
            for age in ages:
                self._tables.append(await self._new_table(age))

        await asyncio.gather(*(set_up() for _ in range(SETTING_UP_AT_ONCE)))
        self._idle, self._sitting_out = asyncio.Queue(), set()
        for table in self._rng.sample(self._tables, len(self._tables)):
            self._idle.put_nowait(table)

    async def measure(self, rate: float, seconds: float, window: Window) -> Window:
        """Add to `window` moves that fall due at random, whether or not earlier ones are done.

        A delay counts from when the move fell due, so a stall is charged to every move behind it.
        """
        by_people = round(rate * seconds * (1 - self._stack.computers_share / 2))
        offsets = sorted(self._rng.uniform(0, seconds) for _ in range(by_people))
        planned = await self._think_ahead(by_people)
        await asyncio.sleep(0.1)  # That held up the loop, which catches up before timing starts.
        cpu, own_cpu, started = self._stack.cpu_seconds(), time.process_time(), time.monotonic()
        async with asyncio.TaskGroup() as moves:
            for offset in offsets:
                table = await self._next_in_play(window)
                action = (planned.get(table) or self._stack.plan(table, 1)).pop(0)
                if (early := started + offset - time.monotonic()) > 0:
                    await asyncio.sleep(early)
                moves.create_task(self._move(table, action, started + offset, window))
                await asyncio.sleep(0)  # Let it be sent before the next move is thought of.
        window.seconds += time.monotonic() - started
        window.own_cpu += time.process_time() - own_cpu
        for name, used in self._stack.cpu_seconds().items():
            window.cpu[name] += used - cpu[name]
        window.live_games.append(self.live_games)
        return window

    async def _think_ahead(self, moves: int) -> dict[Table, list[Json]]:
        """Real players think on their own machines, so these do it before the clock starts."""
        tables = [self._idle.get_nowait() for _ in range(self._idle.qsize())]
        tables = [table for table in tables if table.is_live]
        planned = {}
        # Games that end, or wait for the computer, hand their second moves to those behind them.
        seconds_due = 1.5 * (moves - len(tables))
        for place, table in enumerate(tables):
            self._idle.put_nowait(table)
            if place < moves:
                planned[table] = self._stack.plan(table, 2 if place < seconds_due else 1)
            await asyncio.sleep(0)
        return planned

    async def _next_in_play(self, window: Window) -> Table:
        """The computer's reply takes its table's next place, so that all games keep one pace."""
        while True:
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    table = await self._idle.get()
            except TimeoutError:
                raise Failed(f"No game is left to move in: {dict(window.failures)}") from None
            if table in self._sitting_out:
                self._sitting_out.remove(table)
                self._idle.put_nowait(table)
            elif table.is_live:
                return table

    async def _move(self, table: Table, action: Json, due: float, window: Window) -> None:
        turn = table.movers_view["turn"]
        try:
            window.delays.append(await table.move(action) - due)
            await table.computers_reply()
        except (Failed, aiohttp.ClientError) as failure:
            window.failures[str(failure)] += 1
            await table.close()
            return
        sizes = [seat.take_bytes() for seat in table.seats.values()]
        if table.has_computer:
            self._sitting_out.add(table)
            if table.turn > turn + 1:
                window.replies.append(time.monotonic() - due)
        elif turn >= FIRST_LATE_TURN:
            window.late_bytes += sizes
        self._idle.put_nowait(table)

    async def _new_table(self, age: int) -> Table:
        """A game of that many moves, or a new one if it does not last so long."""
        table = await Table.open(self._caller, *await self._stack.deal(self._caller))
        while table.turn < age:
            await table.move(*self._stack.plan(table, 1))
            await table.computers_reply()
            if not table.is_live:
                await table.close()
                return await self._new_table(0)
        for seat in table.seats.values():
            seat.take_bytes()
        return table
