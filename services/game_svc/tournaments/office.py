"""The parts of tournaments, wired together."""

from game_svc.clients.lexicon import Lexicon
from game_svc.jobs.runner import Runner
from game_svc.live.hub import Hub
from game_svc.model.clock import Clock
from game_svc.storage.database import Database
from game_svc.support.limits import Limiter
from game_svc.support.threads import Threads
from game_svc.tables.dealing import Dealer
from game_svc.tables.referee import Referee
from game_svc.tables.store import TableStore
from game_svc.tables.uptime import Uptime
from game_svc.tournaments.boards import Boards
from game_svc.tournaments.conductor import Conductor, result_jobs
from game_svc.tournaments.desk import Desk
from game_svc.tournaments.series import Repeats
from game_svc.tournaments.store import TournamentStore

BACKLOG = 512


class Tournaments:
    def __init__(
        self,
        database: Database,
        tables: TableStore,
        dealer: Dealer,
        referee: Referee,
        lexicon: Lexicon,
        uptime: Uptime,
        hub: Hub,
        runner: Runner,
        limiter: Limiter,
        clock: Clock,
    ) -> None:
        # Pairing, standings and views are worked out here, so that moves do not wait for them.
        self.thread = thread = Threads("tournaments", 1, BACKLOG)
        self.store = store = TournamentStore(database, runner, thread, clock)
        boards = Boards(tables, dealer, referee, lexicon, uptime, clock)
        self.conductor = Conductor(store, boards, database, runner, thread, uptime, clock)
        self.desk = Desk(store, self.conductor, boards, database, lexicon, thread, limiter, clock)
        self.repeats = Repeats(database, store, lexicon, runner, limiter, clock)
        runner.add(*self.conductor.kinds, self.repeats.kind)
        tables.consequences.append(result_jobs)
        uptime.on_outage_ended.append(lambda: self.conductor.outages.add("ended"))
        store.on_saved.append(hub.tournaments.invalidate)
        hub.tournaments.view = self.desk.view
