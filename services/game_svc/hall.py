"""All the parts of one replica, wired together."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping
from contextlib import asynccontextmanager
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from game_svc.analysis.board import AnalysisBoard
from game_svc.analysis.fair_play import FairPlay
from game_svc.clients.ai import Ai
from game_svc.clients.lexicon import Lexicon
from game_svc.club.family import FamilySetting
from game_svc.club.identity import Identity
from game_svc.jobs.runner import SWEEP_SECONDS, Runner
from game_svc.live.hub import Hub
from game_svc.live.listener import listen
from game_svc.live.presence import RENEW_SECONDS, Presence
from game_svc.model.clock import Clock
from game_svc.moderation.office import Moderation
from game_svc.notices.dispatch import Dispatcher
from game_svc.notices.judge import Judge
from game_svc.notices.mail.settings import MailSettings
from game_svc.notices.onlookers import CHECK_SECONDS, Onlookers
from game_svc.notices.preferences import NoticePreferences
from game_svc.notices.push.sender import PushSender
from game_svc.notices.push.subscriptions import PushSubscriptions
from game_svc.people.counting import Counting
from game_svc.people.directory import Directory
from game_svc.players.accounts import Accounts
from game_svc.players.door import Door
from game_svc.players.sessions import Sessions
from game_svc.puzzles.daily import DailyPuzzles
from game_svc.puzzles.shelf import Shelf
from game_svc.review.export import export
from game_svc.review.practice import Practice
from game_svc.review.reviews import Reviews
from game_svc.storage.database import Database
from game_svc.storage.hall_settings import HallSettings
from game_svc.storage.last_backup import backup_age_seconds
from game_svc.support import limits, metrics
from game_svc.support.loops import repeat, survive
from game_svc.support.threads import Threads
from game_svc.tables import upkeep
from game_svc.tables.actions import Actions
from game_svc.tables.admission import Admission
from game_svc.tables.advice import Advice
from game_svc.tables.chatting import Chatting
from game_svc.tables.computer import ComputerSeats
from game_svc.tables.dealing import Dealer
from game_svc.tables.edits import TableEdits
from game_svc.tables.hosting import Hosting
from game_svc.tables.pairing import Pairing
from game_svc.tables.players_tables import PlayersTables
from game_svc.tables.referee import Referee
from game_svc.tables.rematches import Rematches
from game_svc.tables.steps import Steps
from game_svc.tables.store import TableStore
from game_svc.tables.uptime import Uptime
from game_svc.tables.views import Views
from game_svc.tables.worker import TableWorker, table_jobs
from game_svc.tournaments.downloads import Downloads
from game_svc.tournaments.office import Tournaments
from letterhall.runtime.languages import Language
from letterhall.runtime.settings import Access

if TYPE_CHECKING:
    from game_svc.notices.mail.office import PostOffice

HASHING_BACKLOG = 64


class Hall:
    def __init__(
        self,
        database: Database,
        lexicon: Lexicon,
        ai: Ai,
        clock: Clock,
        rng: Random,
        *,
        access: Access,
        rate_limits: bool,
        analysis: bool,
        cached_games: int,
        languages: Mapping[str, Language],
        push_hosts: Collection[str],
        public_url: str | None,
        mail: MailSettings | None,
    ) -> None:
        self.database, self.lexicon, self.ai = database, lexicon, ai
        self.limiter = limiter = limits.Limiter(clock, enabled=rate_limits)
        # One thread, so that a rush of sign-ins leaves a core for the games.
        self._hashing = Threads("hashing", 1, HASHING_BACKLOG)
        self.uptime = uptime = Uptime(database, lexicon, clock)
        self.jobs = jobs = Runner(database, clock)
        self.store = store = TableStore(database, jobs, clock, cached_games)
        self.sessions = Sessions(database, clock)
        self.door = Door(access, self.sessions, clock)
        self.settings = HallSettings(database)
        self.identity = Identity(self.settings, limiter, clock)
        self.family = FamilySetting(self.settings, database, limiter, clock)
        ai.family = self.family.get
        metrics.BACKUP_AGE.set_function(partial(backup_age_seconds, self.settings, clock))
        self.views = Views(uptime, clock)
        self.presence = Presence(database, clock)
        self.hub = Hub(store, database, self.sessions, self.door, self.views, uptime, self.presence)
        self.accounts = Accounts(database, self._hashing, limiter, clock, self.hub.player_changed)
        self.clock = clock
        edits, admission = TableEdits(store, database), Admission(database, limiter)
        dealer = Dealer(lexicon, clock, rng)
        self.steps = steps = Steps(database)
        self.hosting = hosting = Hosting(edits, admission, steps, dealer, lexicon, limiter, clock)
        self.pairing = Pairing(database, edits, admission, hosting, lexicon, limiter, clock)
        self.rematches = Rematches(store, edits, admission, hosting, clock)
        self.chatting = Chatting(edits, limiter, clock)
        referee = Referee(lexicon, ai, uptime, clock, rng)
        self.actions = Actions(store, self.sessions, referee, limiter, clock)
        self.players_tables = PlayersTables(
            database, edits, self.actions, self.accounts, self.hub.anything_may_have_changed
        )
        self.moderation = Moderation(
            database,
            store,
            edits,
            self.accounts,
            self.players_tables,
            self.hub,
            jobs,
            limiter,
            clock,
        )
        self.tournaments = Tournaments(
            database, store, dealer, referee, lexicon, uptime, self.hub, jobs, limiter, clock
        )
        self.downloads = Downloads(database, lambda t: export(t, self.views.of(t, None)))
        self.moderation.bans.on_banned.append(self.tournaments.conductor.player_gone)
        counting = Counting(store, database, clock)
        self.directory = Directory(database, counting, limiter, clock)
        jobs.add(counting.kind)
        shelf = Shelf(database, lexicon, ai, limiter, clock)
        self.puzzles = DailyPuzzles(shelf, database, lexicon, limiter, clock)
        self.advice = Advice(lexicon, ai, limiter)
        self.reviews = Reviews(store, database, jobs, lexicon, ai, limiter, clock)
        self.practice = Practice(self.reviews, database, clock)
        fair_play = FairPlay(store, database)
        fair_play.puzzles.append(self.puzzles.boards_today)
        self.analysis = AnalysisBoard(
            store, lexicon, ai, self.door, fair_play, limiter, takes_setups=analysis
        )
        self._worker = TableWorker(
            store, database, jobs, referee, ComputerSeats(ai, referee, clock), uptime, clock
        )
        jobs.add(*self._worker.kinds, *self.reviews.kinds, upkeep.chores(database, clock))
        store.consequences += [table_jobs]
        self.judge = Judge(store, database, languages, clock)
        self._onlookers = Onlookers(self.presence, store, database, jobs, clock)
        self.notices = Dispatcher(self.judge, self._onlookers, database)
        self.notice_preferences = NoticePreferences(database, limiter, clock)
        self.push = PushSender(self.judge, database, jobs, clock, push_hosts, public_url)
        self.push_subscriptions = PushSubscriptions(database, push_hosts, limiter, clock)
        self.notices.channels.append(self.push)
        jobs.add(self.notices.kind, *self.push.kinds)
        self.mail: PostOffice | None = None
        if mail:
            from game_svc.notices.mail import office  # Its libraries take memory.

            self.mail = office.PostOffice(
                mail, database, self.accounts, self.judge, jobs, limiter, clock
            )
            self.notices.channels.append(self.mail.channel)
        store.consequences += [self.notices.jobs_of]
        store.on_saved += [self.hub.table_saved]
        uptime.on_outage_ended += [self.hub.outage_ended]
        store.on_maybe_saved += [self.hub.game_may_have_changed]

    @asynccontextmanager
    async def running(
        self, set_health: Callable[[str, bool], Awaitable[None]]
    ) -> AsyncIterator[None]:
        """Runs the background loops. If one ever ends in an error, so does the block."""
        await survive(self.uptime.beat())
        await survive(self.settings.refresh())
        try:
            async with asyncio.TaskGroup() as group:
                loops = [
                    group.create_task(loop)
                    for loop in (
                        self.uptime.run(),
                        self.hub.run(),
                        self.lexicon.checks.run(),
                        self.jobs.run(),
                        self.tournaments.conductor.outages.run(),
                        repeat(self.presence.renew, RENEW_SECONDS),
                        repeat(self._onlookers.check, CHECK_SECONDS),
                        listen(self.database, self.hub, self.settings),
                        self.settings.stale.run(),
                        repeat(self._worker.queue_overdue, SWEEP_SECONDS),
                        repeat(partial(upkeep.count_games, self.database), upkeep.CHORE_SECONDS),
                        upkeep.report_playable(self.ai, self.uptime, set_health),
                    )
                ]
                yield
                for loop in loops:
                    loop.cancel()
        finally:
            self.puzzles.shelf.close()
            await self.jobs.stop()
            await self.push.close()
            self._hashing.close()
            self.analysis.thread.close()
            self.tournaments.thread.close()
