"""Repeating events. Each has one job, which opens the next event when the last one is due."""

import asyncio
from contextlib import suppress
from functools import reduce

from game_svc.clients.lexicon import Lexicon
from game_svc.jobs.kind import JobKind
from game_svc.jobs.runner import Runner
from game_svc.model.clock import Clock
from game_svc.model.errors import bad_request, forbidden, not_found
from game_svc.model.ids import is_id, new_id
from game_svc.model.job import Job
from game_svc.model.player import Player
from game_svc.model.requests import Request
from game_svc.model.series import Series
from game_svc.model.tournament import Tournament
from game_svc.storage import series as stored
from game_svc.storage.database import Conflict, Database
from game_svc.support import limits
from game_svc.tournaments import entries, plans
from game_svc.tournaments.season import season_of
from game_svc.tournaments.store import TournamentStore
from letterhall.sentences import say
from letterhall.v1 import series_pb2 as pb

MAX_EVERY_DAYS = 28
MAX_RUNNING = 10
MAX_SEASONS = 500
# After so many events in a row that no person entered, it stops by itself.
MAX_DESERTED = 8


class Repeats:
    def __init__(
        self,
        database: Database,
        store: TournamentStore,
        lexicon: Lexicon,
        jobs: Runner,
        limiter: limits.Limiter,
        clock: Clock,
    ) -> None:
        self._database = database
        self._store = store
        self._lexicon = lexicon
        self._jobs = jobs
        self._limiter = limiter
        self._clock = clock
        self.kind = JobKind("series", self._see_to, room=2, retry_seconds=(1, 5, 30))

    async def create(self, director: Player, asked: pb.CreateSeriesRequest) -> pb.Series:
        request_id = asked.request_id if asked.HasField("request_id") else None
        body = asked.SerializeToString(deterministic=True).hex()
        request = Request.if_given(director.id, request_id, body)
        series_id = await self._made_by(request) or await self._add(director, asked, request)
        series = await self._load(series_id)
        await self._open_next(series, self._clock())
        return await self.view(series_id)

    async def view(self, series_id: str, season: str | None = None) -> pb.Series:
        series = await self._load(series_id)
        numbers = [str(number + 1) for number in range(len(series.season_starts))]
        if season is not None and season not in numbers:
            raise not_found(say("There is no such season."))
        return await self._database.read(season_of, series, int(season or numbers[-1]))

    async def start_season(self, player: Player, series_id: str, season: int) -> pb.Series:
        series = await self._directed_by(player, series_id)
        latest = len(series.season_starts)
        if season == latest + 1 <= MAX_SEASONS:
            await self._database.write(stored.add_season, series, self._clock())
        elif season != latest:
            message = say("`season` must be the next, and at most {most}.", most=MAX_SEASONS)
            raise bad_request(message)
        return await self.view(series_id)

    async def stop(self, player: Player, series_id: str) -> pb.Series:
        await self._directed_by(player, series_id)
        await self._database.write(stored.stop_series, series_id)
        return await self.view(series_id)

    async def _add(
        self, director: Player, asked: pb.CreateSeriesRequest, request: Request | None
    ) -> str:
        first, now = asked.tournament, self._clock()
        plan = plans.parse_plan(first)
        if not 1 <= asked.every_days <= MAX_EVERY_DAYS:
            raise bad_request(say("It can repeat every 1 to {most} days.", most=MAX_EVERY_DAYS))
        if not (first_at_ms := await asyncio.to_thread(plans.parse_start, first, now)):
            raise bad_request(say("To repeat, it needs a date and a time to start."))
        computers, zone = tuple(first.computers), first.time_zone or "UTC"
        series = Series(new_id(), plan, director, computers, first_at_ms, asked.every_days, zone)
        _event(series, 0, now)  # It refuses computers that no event could take.
        await self._lexicon.check_offered(plan.options.words)
        self._limiter.take((limits.TOURNAMENTS, director.id))
        job = Job(self.kind.name, series.id, now)
        try:
            added = await self._database.write(stored.add_series, series, request, job, MAX_RUNNING)
        except Conflict:
            if made := await self._made_by(request):
                return made
            raise
        if not added:
            raise forbidden(
                say("You have {most} repeating events. Stop one first.", most=MAX_RUNNING)
            )
        self._jobs.wake()
        return series.id

    async def _see_to(self, job: Job) -> int | None:
        now = self._clock()
        series = await self._database.read(stored.load_series, job.key)
        if series is None:
            return None
        if series.director_is_gone or await self._database.read(
            stored.is_deserted, series.id, MAX_DESERTED, now
        ):
            await self._database.write(stored.stop_series, series.id)
            return None
        return await self._open_next(series, now)

    async def _open_next(self, series: Series, now: int) -> int | None:
        """Returns when that event starts. Dates that passed during an outage are left out."""
        if series.stopped:
            return None
        event = _event(series, series.next_after(now), now)
        with suppress(Conflict):  # It is open already.
            await self._store.save(None, event)
        return event.starts_at_ms

    async def _made_by(self, request: Request | None) -> str | None:
        return await self._database.read(stored.find_created_series, request) if request else None

    async def _load(self, series_id: str) -> Series:
        if is_id(series_id) and (found := await self._database.read(stored.load_series, series_id)):
            return found
        raise not_found(say("There is no such repeating event."))

    async def _directed_by(self, player: Player, series_id: str) -> Series:
        series = await self._load(series_id)
        if player.id != series.director.id:
            raise forbidden(say("Only the director can do that."))
        self._limiter.take((limits.EDITS, player.id))
        return series


def _event(series: Series, number: int, now: int) -> Tournament:
    event_id, starts_at_ms = series.event_id(number), series.start_of(number)
    empty = Tournament(event_id, series.plan, series.director, now, starts_at_ms, series.id)
    return reduce(entries.add_computer, series.computers, empty)
