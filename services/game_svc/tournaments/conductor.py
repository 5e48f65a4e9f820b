"""Runs each tournament: starts it, reads its results, and pairs its rounds.

It works from what is stored, and does whatever is still to be done. So it does not matter what
prompted it, how often, or where an earlier run was cut short.
"""

from collections.abc import Iterator

from game_svc.jobs.kind import JobKind
from game_svc.jobs.runner import Runner
from game_svc.model.clock import HOUR, SECOND, Clock
from game_svc.model.job import Job
from game_svc.model.table import Table
from game_svc.model.tournament import (
    Correction,
    CorrectionKind,
    Ending,
    Outcome,
    Pairing,
    Result,
    Status,
    Tournament,
)
from game_svc.storage.database import Conflict, Database
from game_svc.storage.tournament_lists import Scene, find_ratings, list_playing, list_unfinished_of
from game_svc.support import metrics
from game_svc.support.loops import Backlog
from game_svc.support.threads import Threads
from game_svc.tables.uptime import Uptime
from game_svc.tournaments import entries, results, rounds
from game_svc.tournaments.boards import Boards
from game_svc.tournaments.store import TOURNAMENT_JOB, TournamentStore
from letterhall.runtime.calls import too_busy

RESULT_JOB = "tournament_result"
ROOM = 4
MAX_STEPS = 300
# For what comes with no news: a deserted game, or a director who has deleted their account.
LOOK_AGAIN_MS = 1 * HOUR


def result_jobs(before: Table | None, after: Table) -> Iterator[Job]:
    """The key begins with the game, so a commit that holds the game is alone in writing it."""
    if after.fixture and before and after.is_over and _end_of(before) != _end_of(after):
        yield Job(RESULT_JOB, f"{after.id} {after.fixture.tournament_id}", after.updated_at_ms)


class Conductor:
    def __init__(
        self,
        store: TournamentStore,
        boards: Boards,
        database: Database,
        runner: Runner,
        thread: Threads,
        uptime: Uptime,
        clock: Clock,
    ) -> None:
        self._store = store
        self._boards = boards
        self._database = database
        self._runner = runner
        self._thread = thread
        self._uptime = uptime
        self._clock = clock
        self.kinds = (
            JobKind(TOURNAMENT_JOB, self._tend, ROOM),
            JobKind(RESULT_JOB, self._count, ROOM),
        )
        self.outages = Backlog(self._prompt_all, batch=1)

    async def advance(self, tournament_id: str, ended_game_id: str | None = None) -> Scene:
        async with self._store.turn(tournament_id):
            for _ in range(MAX_STEPS):
                scene = await self._store.load(tournament_id)
                try:
                    after = await self._step(scene, ended_game_id)
                    if after is scene.tournament:
                        return scene
                    await self._store.save(scene.tournament, after)
                except Conflict:
                    metrics.WRITE_CONFLICTS.inc()
        raise too_busy()

    async def player_gone(self, player_id: str) -> None:
        """Takes a player who is banned or deleted out of every tournament."""
        for tournament_id in await self._database.read(list_unfinished_of, player_id):
            await self.advance(tournament_id)

    async def started(self, tournament: Tournament) -> Tournament:
        ids, rules = [entrant.id for entrant in tournament.field], tournament.plan.rules.name
        ratings = await self._database.read(find_ratings, rules, ids)
        return entries.start(tournament, ratings, self._clock())

    async def _tend(self, job: Job) -> int | None:
        began = self._clock()
        scene = await self.advance(job.key)
        if scene.tournament.status is Status.FINISHED and not scene.boards:
            return None
        # A time that had come, and was not acted on, is waiting for an outage to end.
        due = min([began + LOOK_AGAIN_MS, *_deadlines(scene)])
        return due if due > began else began + SECOND

    async def _count(self, job: Job) -> None:
        game_id, tournament_id = job.key.split(" ")
        await self.advance(tournament_id, game_id)

    async def _prompt_all(self, _outages: list[str]) -> None:
        playing, now = await self._database.read(list_playing), self._clock()
        if playing:
            await self._runner.schedule(
                *(Job(TOURNAMENT_JOB, each, now) for each in sorted(playing))
            )

    async def _step(self, scene: Scene, ended_game_id: str | None) -> Tournament:
        """The same tournament if nothing is left to do. A table follows only what is stored."""
        stored, now = scene.tournament, self._clock()
        if any(at_ms <= now for at_ms in _deadlines(scene)):
            await self._uptime.learn_of(now)
        tournament = self._with_outages(entries.without_the_gone(stored, now), scene)
        if ended_game_id:
            tournament = await self._with_voiding(tournament, ended_game_id)
        if tournament is not stored:
            return tournament
        if tournament.status is Status.WAITING:
            return await self._started_if_due(tournament, now)
        for game_id in scene.strays:
            await self._boards.call_off(game_id)
        for pairing in list(stored.undecided):
            board = scene.boards.get(pairing.game_id or "")
            if (settled := await self._boards.settle(stored, pairing, board, now)) != pairing:
                tournament = tournament.with_pairing(len(stored.rounds), pairing, settled)
        return await self._thread.run(rounds.proceed, tournament, self._clock())

    async def _started_if_due(self, tournament: Tournament, now: int) -> Tournament:
        if not tournament.starts_at_ms or now < tournament.starts_at_ms or self._uptime.is_down:
            return tournament
        if len(tournament.field) < 2:
            return rounds.finish(entries.seeded(tournament, {}), Ending.TOO_FEW, now)
        return await self.started(tournament)

    def _with_outages(self, tournament: Tournament, scene: Scene) -> Tournament:
        """The time to press Start does not run while the hall is down."""
        for pairing in _waiting(scene):
            later = pairing
            for began, ended in self._uptime.outages_after(pairing.start_from_ms):
                if began < later.start_by_ms:
                    lost = ended - max(began, later.start_from_ms)
                    later = later._replace(
                        start_from_ms=ended, start_by_ms=later.start_by_ms + lost
                    )
            if later != pairing:
                tournament = tournament.with_pairing(len(tournament.rounds), pairing, later)
        return tournament

    async def _with_voiding(self, tournament: Tournament, game_id: str) -> Tournament:
        """A game can be voided long after it was counted."""
        for number, pairings in enumerate(tournament.rounds, start=1):
            old = next((pairing for pairing in pairings if pairing.game_id == game_id), None)
            counted = old and old.result and old.result.outcome in results.FROM_PLAY
            if old and counted and await self._boards.is_voided(game_id):
                note = Correction(CorrectionKind.VOIDED, self._clock(), number, old.players)
                void = old._replace(result=Result(Outcome.VOID))
                return tournament.with_pairing(number, old, void).noting(note)
        return tournament


def _end_of(table: Table) -> object:
    return table.game.result if table.game else table.closure


def _waiting(scene: Scene) -> list[Pairing]:
    begun = scene.begun
    return [pairing for pairing in scene.tournament.undecided if pairing.game_id not in begun]


def _deadlines(scene: Scene) -> Iterator[int]:
    tournament = scene.tournament
    if tournament.status is Status.WAITING and tournament.starts_at_ms:
        yield tournament.starts_at_ms
    if rounds.is_between_rounds(tournament) and not rounds.awaits_director(tournament):
        yield tournament.pair_from_ms
    for pairing in _waiting(scene):
        board = scene.boards.get(pairing.game_id or "")
        # Two computers are ready from the first, and wait only for a deal.
        yield pairing.start_from_ms if board and all(board.ready) else pairing.start_by_ms
