"""Keeps a number of games going on one stack, and makes moves in them at a chosen rate."""

import asyncio
import random
import time
from collections import Counter
from dataclasses import dataclass, field

import aiohttp

from bench.load.players import Caller, Failed, Json, Table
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
        self.tables: set[Table] = set()

    async def seat(self, games: int, most_moves: int) -> None:
        """Begin the games and play each some way in, since a longer game has a longer view."""
        ages = iter([self._rng.randint(0, most_moves) for _ in range(games)])

        async def set_up() -> None:
            for age in ages:
                table = await self._new_table()
                for _ in range(age):
                    await table.move(self._stack.choose(table.movers_view))
                    table = await self._in_play(table)
                self._idle.put_nowait(table)

        await asyncio.gather(*(set_up() for _ in range(SETTING_UP_AT_ONCE)))

    async def measure(self, rate: float, seconds: float, window: Window) -> Window:
        """Add to `window` moves that fall due at random, whether or not earlier ones are done.

        A delay counts from when the move fell due, so a stall is charged to every move behind it.
        """
        offsets = sorted(self._rng.uniform(0, seconds) for _ in range(round(rate * seconds)))
        cpu, own_cpu, started = self._stack.cpu_seconds(), time.process_time(), time.monotonic()
        async with asyncio.TaskGroup() as moves:
            for offset in offsets:
                table = await self._idle.get()
                action = self._stack.choose(table.movers_view)
                await asyncio.sleep(started + offset - time.monotonic())
                moves.create_task(self._move(table, action, started + offset, window))
                await asyncio.sleep(0)  # Let it be sent before the next move is thought of.
        window.seconds += time.monotonic() - started
        window.own_cpu += time.process_time() - own_cpu
        window.cpu.update(
            {name: now - cpu[name] for name, now in self._stack.cpu_seconds().items()}
        )
        return window

    async def _move(self, table: Table, action: Json, due: float, window: Window) -> None:
        try:
            window.delays.append(await table.move(action) - due)
            table = await self._in_play(table)
        except Failed as failure:
            window.failures[str(failure)] += 1
        if not table.is_over:
            self._idle.put_nowait(table)

    async def _in_play(self, table: Table) -> Table:
        """This table, or a new one in place of a finished one."""
        if not table.is_over:
            return table
        self.tables.remove(table)
        await table.close()
        return await self._new_table()

    async def _new_table(self) -> Table:
        table = await Table.open(self._caller, *await self._stack.deal(self._caller))
        self.tables.add(table)
        return table
