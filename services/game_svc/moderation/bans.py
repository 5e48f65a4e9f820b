"""Bans. The ban is one transaction, and a job written in it clears the player's tables."""

from collections.abc import Awaitable, Callable

from sqlalchemy import Connection

from game_svc.jobs.kind import JobKind
from game_svc.model.admin_act import AdminAct
from game_svc.model.clock import DAY, Clock
from game_svc.model.job import Job
from game_svc.model.moderation import BAN_END_JOB, BAN_JOB, BAN_LIFTED, BANNED_FOR_GOOD, Sanction
from game_svc.model.player import FOR_GOOD, Player
from game_svc.model.table import Table
from game_svc.moderation.acts import Acts, refuse_an_admin
from game_svc.moderation.games import stopped
from game_svc.storage import bans as stored
from game_svc.storage.database import Database
from game_svc.storage.lists import list_unfinished_ids
from game_svc.storage.marks import bar_network
from game_svc.support.loops import survive
from game_svc.tables import seating
from game_svc.tables.edits import TableEdits
from letterhall.rules import Stop
from letterhall.sentences import say

# An address soon passes to someone else.
MAX_NETWORK_BAR_MS = 1 * DAY


class Bans:
    def __init__(self, database: Database, acts: Acts, edits: TableEdits, clock: Clock) -> None:
        self._database = database
        self._acts = acts
        self._edits = edits
        self._clock = clock
        # Given a banned player's id before their tables are cleared, and perhaps more than once.
        self.on_banned: list[Callable[[str], Awaitable[None]]] = []
        self.kinds = JobKind(BAN_JOB, self._follow_up, room=1), JobKind(BAN_END_JOB, self._end, 1)

    async def ban(
        self, admin: Player, player_id: str, sanction: Sanction, *, bars_network: bool
    ) -> None:
        now, (until_ms, reason) = self._clock(), sanction
        bar_ends = min(until_ms or FOR_GOOD, now + MAX_NETWORK_BAR_MS) if bars_network else None

        def ban(connection: Connection, player: Player) -> bool:
            refuse_an_admin(player)
            stored.ban(connection, player.id, sanction, now)
            bar_network(connection, player.id, bar_ends)
            return True

        what = say("Banned a player.") if until_ms else BANNED_FOR_GOOD
        if bars_network:
            what = say("{what} New players from their network were kept out.", what=what)
        act = AdminAct(admin.id, now, what, player_id=player_id, until_ms=until_ms, note=reason)
        await self._acts.carry_out(act, ban)
        # So that it has been done by the reply. The job is for a crash, and for the command line.
        await survive(self._clear_tables(player_id))

    async def lift(self, admin: Player, player_id: str) -> None:
        now = self._clock()

        def lift(connection: Connection, player: Player) -> bool:
            if player.banned:
                stored.lift_ban(connection, player.id, now)
            return player.banned

        act = AdminAct(admin.id, now, BAN_LIFTED, player_id=player_id)
        await self._acts.carry_out(act, lift)

    async def _follow_up(self, job: Job) -> None:
        await self._clear_tables(job.key)

    async def _end(self, job: Job) -> None:
        await self._database.write(stored.lift_ban_if_over, job.key, self._clock())

    async def _clear_tables(self, player_id: str) -> None:
        if await self._database.read(stored.find_ban, player_id) is None:
            return
        for tell in self.on_banned:
            await tell(player_id)
        for game_id in await self._database.read(list_unfinished_ids, player_id):
            await self._edits.rearrange(game_id, None, lambda t: self._without(t, player_id))

    def _without(self, table: Table, player_id: str) -> Table:
        """A game that they have already left goes on."""
        if table.game is None:
            return seating.leave(table, player_id)
        if table.is_over or set(table.game.active).isdisjoint(table.seats_of(player_id)):
            return table
        return stopped(table, Stop.BANNED, self._clock())
