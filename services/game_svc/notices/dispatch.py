"""Writes a job for each occasion, and hands each notice that stands to the player's channels."""

from collections.abc import Iterator

from sqlalchemy import Connection

from game_svc.jobs.kind import JobKind
from game_svc.model.clock import DAY, SECOND
from game_svc.model.job import Job
from game_svc.model.notices import NOTICE_JOB, NoticeChoices, NoticeKind, Occasion
from game_svc.model.table import Table
from game_svc.notices.channel import Later, NoticeChannel
from game_svc.notices.judge import Judge
from game_svc.notices.occasions import has_slow_clock, occasions_of, warning_at_ms
from game_svc.notices.onlookers import Onlookers
from game_svc.storage.database import Database
from game_svc.storage.notices import load_choices
from game_svc.storage.presence import Place

ROOM = 4
# Whoever is about to press Start needs no telling.
START_GRACE_MS = 5 * SECOND


class Dispatcher:
    def __init__(self, judge: Judge, onlookers: Onlookers, database: Database) -> None:
        self._judge = judge
        self._onlookers = onlookers
        self._database = database
        self.channels: list[NoticeChannel] = []
        self.kind = JobKind(NOTICE_JOB, self._dispatch, ROOM, retry_seconds=(0.5, 1, 2, 5, 30))

    def jobs_of(self, before: Table | None, after: Table) -> Iterator[Job]:
        """A game that can be lost on time while its player is away is never spared a job."""
        now = after.updated_at_ms
        for occasion in occasions_of(before, after):
            if occasion.kind not in (NoticeKind.TURN, NoticeKind.WARNING):
                if not self._onlookers.looks_here(occasion):
                    yield occasion.job(now)
            elif not has_slow_clock(after) and self._onlookers.seems_to_look(occasion):
                if occasion.kind is NoticeKind.TURN:
                    self._onlookers.spare(occasion, after)
            elif occasion.kind is NoticeKind.TURN:
                yield occasion.job(now if after.game else now + START_GRACE_MS)
            elif at_ms := warning_at_ms(after, NoticeChoices()):
                # Early enough to be brought forward for quiet hours, which are not known here.
                yield occasion.job(max(now, at_ms - DAY) if has_slow_clock(after) else at_ms)

    async def _dispatch(self, job: Job) -> int | None:
        occasion = Occasion.from_key(job.key)
        channels, looking = await self._database.read(self._find_channels, occasion)
        self._onlookers.note(occasion, looking)
        if not channels:
            return None
        verdict = await self._judge.verdict(occasion, *(channel.name for channel in channels))
        if isinstance(verdict, Later):
            return verdict.at_ms
        if verdict:
            for channel in channels:
                await channel.take(verdict)
        return None

    def _find_channels(
        self, connection: Connection, occasion: Occasion
    ) -> tuple[list[NoticeChannel], set[Place]]:
        player_id = occasion.player_id
        channels = [each for each in self.channels if each.reaches(connection, player_id)]
        if channels:
            choices = load_choices(connection, player_id)
            channels = [each for each in channels if choices.wants(each.name, occasion.kind)]
        return channels, self._onlookers.find(connection, [occasion])
