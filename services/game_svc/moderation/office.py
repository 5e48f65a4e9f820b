"""The parts of moderation, wired together."""

from game_svc.jobs.runner import Runner
from game_svc.live.hub import Hub
from game_svc.model.clock import Clock
from game_svc.moderation.acts import Acts
from game_svc.moderation.bans import Bans
from game_svc.moderation.games import Games
from game_svc.moderation.members import Members
from game_svc.moderation.newcomers import Newcomers
from game_svc.moderation.reports import Reports
from game_svc.moderation.resets import ResetLinks
from game_svc.players.accounts import Accounts
from game_svc.storage.database import Database
from game_svc.support.limits import Limiter
from game_svc.tables.edits import TableEdits
from game_svc.tables.players_tables import PlayersTables
from game_svc.tables.store import TableStore


class Moderation:
    def __init__(
        self,
        database: Database,
        store: TableStore,
        edits: TableEdits,
        accounts: Accounts,
        players_tables: PlayersTables,
        hub: Hub,
        runner: Runner,
        limiter: Limiter,
        clock: Clock,
    ) -> None:
        acts = Acts(database, accounts, limiter)
        self.members = Members(database, acts, players_tables, clock)
        self.resets = ResetLinks(database, acts, accounts, limiter, clock)
        self.bans = Bans(database, acts, edits, clock)
        self.newcomers = Newcomers(database, limiter, clock)
        self.games = Games(database, store, edits, limiter, clock, hub.game_may_have_changed)
        self.reports = Reports(database, store, limiter, clock)
        runner.add(*self.bans.kinds, self.newcomers.kind, self.reports.kind)
