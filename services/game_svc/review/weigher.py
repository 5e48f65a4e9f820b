"""Asks the AI about one turn of a finished game. Refining makes way for whoever is waiting."""

import asyncio
from contextlib import suppress

from game_svc.clients.ai import Ai
from game_svc.model.table import Table
from letterhall import wire
from letterhall.rules import Game, Move, Play, Swap
from letterhall.v1.review_pb2 import TurnAnalysis

GIVE_WAY_SECONDS = 2


class Weigher:
    def __init__(self, ai: Ai) -> None:
        self._ai = ai
        self._refining = asyncio.Lock()

    async def quickly(
        self, table: Table, before: Game, seat: int, move: Move, *, withdrawn: bool = False
    ) -> TurnAnalysis:
        await self._await_gap()
        return await self._ai.analyse(table, before, seat, move, withdrawn=withdrawn)

    async def refine(
        self, table: Table, before: Game, seat: int, move: Move, *, withdrawn: bool
    ) -> TurnAnalysis:
        async with self._refining:
            return await self._ai.refine(table, before, seat, move, withdrawn=withdrawn)

    async def attempt(
        self, table: Table, before: Game, seat: int, move: Move, stored: TurnAnalysis | None
    ) -> TurnAnalysis:
        """Another move, judged as the stored turn was. No second search overrules that one."""
        if stored and stored.best:
            top = stored.best[0]
            if _is_same(move, wire.action_from_message(top.action)):
                return TurnAnalysis(
                    played=top,
                    best=stored.best,
                    accuracy=100,
                    verdict="best",
                    refined=stored.refined,
                )
            if _is_same(move, wire.action_from_message(stored.played.action)):
                return stored
        await self._await_gap()
        ask = self._ai.refine if stored and stored.refined else self._ai.analyse
        return await ask(table, before, seat, move)

    async def _await_gap(self) -> None:
        """An AI with one core refuses all else while it refines, which is nearly without pause."""
        with suppress(TimeoutError):
            async with asyncio.timeout(GIVE_WAY_SECONDS), self._refining:
                pass


def _is_same(move: Move, other: object) -> bool:
    if isinstance(move, Play) and isinstance(other, Play):
        return set(move.tiles) == set(other.tiles)
    if isinstance(move, Swap) and isinstance(other, Swap):
        return sorted(move.letters) == sorted(other.letters)
    return move == other
