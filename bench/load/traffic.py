"""Keeps a number of games going on one stack, and makes moves in them at a chosen rate."""

import asyncio
import random
import time
from collections import Counter
from dataclasses import dataclass, field

import aiohttp

from bench.load.players import PATIENCE_SECONDS, Caller, Failed, Json, Table
from bench.load.stacks import Stack

SETTING_UP_AT_ONCE = 12


@dataclass
class Window:
    """What was measured over some time. Delays and CPU are in seconds."""

    seconds: float = 0.0
    delays: list[float] = field(default_factory=list)
    failures: Counter[str] = field(default_factory=Counter)
    cpu: Counter[str] = field(default_factory=Counter)
    own_cpu: float = 0.0
    # At the end of each stretch, which is when they are fewest.
    live_games: list[int] = field(default_factory=list)

    @property
    def rate(self) -> float:
        return len(self.delays) / self.seconds

    def delay_ms(self, share: float) -> float:
        return 1000 * sorted(self.delays)[round(share * (len(self.delays) - 1))]

    def cpu_ms(self, part: str | None = None) -> float:
        """For each move."""
        return 1000 * (self.cpu[part] if part else self.cpu.total()) / len(self.delays)


class Traffic:
    def __init__(self, http: aiohttp.ClientSession, stack: Stack) -> None:
        self._stack = stack
        self._caller = Caller(http, stack.url)
        self._idle = asyncio.Queue[Table]()
        self._rng = random.Random(0)
        self._tables: list[Table] = []

    @property
    def live_games(self) -> int:
        """Those in play with both their sockets open."""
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
        self._idle = asyncio.Queue()
        for table in self._rng.sample(self._tables, len(self._tables)):
            self._idle.put_nowait(table)

    async def measure(self, rate: float, seconds: float, window: Window) -> Window:
        """Add to `window` moves that fall due at random, whether or not earlier ones are done.

        A delay counts from when the move fell due, so a stall is charged to every move behind it.
        """
        offsets = sorted(self._rng.uniform(0, seconds) for _ in range(round(rate * seconds)))
        # Real players think on their own machines, so these do what they can of it beforehand.
        planned = {t: self._stack.choose(t.movers_view) for t in self._tables if t.is_live}
        await asyncio.sleep(0.1)  # That held up the loop, which catches up before timing starts.
        cpu, own_cpu, started = self._stack.cpu_seconds(), time.process_time(), time.monotonic()
        async with asyncio.TaskGroup() as moves:
            for offset in offsets:
                table = await asyncio.wait_for(self._next_in_play(), 2 * PATIENCE_SECONDS)
                action = planned.pop(table, None) or self._stack.choose(table.movers_view)
                await asyncio.sleep(started + offset - time.monotonic())
                moves.create_task(self._move(table, action, started + offset, window))
                await asyncio.sleep(0)  # Let it be sent before the next move is thought of.
        window.seconds += time.monotonic() - started
        window.own_cpu += time.process_time() - own_cpu
        for name, used in self._stack.cpu_seconds().items():
            window.cpu[name] += used - cpu[name]
        window.live_games.append(self.live_games)
        return window

    async def _next_in_play(self) -> Table:
        while not (table := await self._idle.get()).is_live:
            pass
        return table

    async def _move(self, table: Table, action: Json, due: float, window: Window) -> None:
        try:
            window.delays.append(await table.move(action) - due)
        except (Failed, aiohttp.ClientError) as failure:
            window.failures[str(failure)] += 1
        self._idle.put_nowait(table)

    async def _new_table(self, age: int) -> Table:
        """A game of that many moves, or a new one if it does not last so long."""
        table = await Table.open(self._caller, *await self._stack.deal(self._caller))
        for _ in range(age):
            await table.move(self._stack.choose(table.movers_view))
            if not table.is_live:
                await table.close()
                return await self._new_table(0)
        return table
