"""Loads and stores tournaments. Every change is followed by a job, which sees to the rest."""

import asyncio
from collections.abc import Callable, Collection
from dataclasses import replace
from weakref import WeakValueDictionary

from cachetools import LRUCache

from game_svc.jobs.runner import Runner
from game_svc.model.clock import Clock
from game_svc.model.errors import not_found
from game_svc.model.ids import is_id
from game_svc.model.job import Job
from game_svc.model.requests import Request
from game_svc.model.tournament import Tournament
from game_svc.storage.database import Database
from game_svc.storage.tournament_lists import Scene, load_scene
from game_svc.storage.tournaments import Placing, TournamentChange, save_tournament
from game_svc.support.threads import Threads
from game_svc.tournaments.standings import standings_of
from letterhall.sentences import say

TOURNAMENT_JOB = "tournament"
REMEMBERED = 64


class TournamentStore:
    def __init__(self, database: Database, runner: Runner, thread: Threads, clock: Clock) -> None:
        self._database = database
        self._runner = runner
        self._thread = thread
        self._clock = clock
        self._known: LRUCache[str, Tournament] = LRUCache(REMEMBERED)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.on_saved: list[Callable[[str], None]] = []

    def turn(self, tournament_id: str) -> asyncio.Lock:
        """It spares this replica conflicts with itself. Only the version keeps changes apart."""
        return self._turns.setdefault(tournament_id, asyncio.Lock())

    async def load(self, tournament_id: str) -> Scene:
        known = self._known.get(tournament_id)
        if is_id(tournament_id) and (
            scene := await self._database.read(load_scene, tournament_id, known)
        ):
            self._known[tournament_id] = scene.tournament
            return scene
        raise not_found(say("There is no such tournament."))

    async def save(
        self,
        before: Tournament | None,
        after: Tournament,
        for_players: Collection[str] = (),
        request: Request | None = None,
    ) -> None:
        """Raises `Conflict` if another change came first, or one of these players has gone."""
        placings = await self._thread.run(_placings, after) if after.ending else ()
        change = replace(
            change_to(before, after, self._clock()),
            placings=placings,
            for_players=frozenset(for_players),
            request=request,
        )
        jobs = self._runner.leased(change.jobs)
        await self._database.write(save_tournament, replace(change, jobs=jobs))
        self._known[after.id] = change.after
        self._runner.committed(jobs)
        for tell in self.on_saved:
            tell(after.id)


def change_to(before: Tournament | None, after: Tournament, now: int) -> TournamentChange:
    version = before.version + 1 if before else 1
    job = Job(TOURNAMENT_JOB, after.id, now)
    return TournamentChange(before, replace(after, version=version), [job])


def _placings(tournament: Tournament) -> list[Placing]:
    """Nobody has won an event in which no game counted."""
    games = (p for pairings in tournament.rounds for p in pairings if len(p.players) == 2)
    counts = any(p.result and p.result.counts for p in games)
    return [
        Placing(row.entrant.id, row.place if counts else None, row.wins, row.spread)
        for row in standings_of(tournament)
    ]
