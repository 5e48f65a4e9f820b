"""Changes to a table that are not moves. None is stored for a player who is deleted or banned."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from game_svc.model.admin_act import AdminAct
from game_svc.model.errors import unauthenticated
from game_svc.model.player import Player
from game_svc.model.requests import Request
from game_svc.model.table import Table
from game_svc.players.sessions import SESSION_ENDED
from game_svc.storage.database import Conflict, Database
from game_svc.storage.players import find_gone
from game_svc.support import metrics
from game_svc.support.loops import survive
from game_svc.tables.store import TableStore
from letterhall.runtime.calls import too_busy

MAX_ATTEMPTS = 30


class TableEdits:
    def __init__(self, store: TableStore, database: Database) -> None:
        self._store = store
        self._database = database

    async def change(
        self,
        game_id: str,
        player: Player | None,
        decide: Callable[[Table], Awaitable[Table]],
        request: Request | None = None,
    ) -> Table:
        """Store what `decide` makes of the latest table. `player` is who asked, if anyone did."""

        async def attempt() -> Table:
            # In this order, a table that shows a repeated request's effect never reaches `decide`.
            table = await self._store.load(game_id)
            if answered := await self._store.answer_to(request):
                return answered
            return await self.save(table, await decide(table), player, request)

        return await self.until_stored(player, attempt)

    async def rearrange(
        self,
        game_id: str,
        player: Player | None,
        rearrange: Callable[[Table], Table],
        request: Request | None = None,
    ) -> Table:
        async def decide(table: Table) -> Table:
            return rearrange(table)

        return await self.change(game_id, player, decide, request)

    async def republish(self, game_id: str) -> None:
        """A new version, for when something that the table's view shows has changed elsewhere."""
        await survive(self.rearrange(game_id, None, replace))

    async def until_stored(
        self,
        player: Player | None,
        attempt: Callable[[], Awaitable[Table]],
        request: Request | None = None,
    ) -> Table:
        """Make the attempt again for as long as other writes come before its `save`.

        A request that has been carried out is answered first, and so is charged to no limit.
        """
        for _ in range(MAX_ATTEMPTS):
            try:
                return await self._store.answer_to(request) or await attempt()
            except Conflict:
                metrics.WRITE_CONFLICTS.inc()
            gone = await self._database.read(find_gone, [player.id] if player else [])
            if gone:
                raise unauthenticated(SESSION_ENDED)
        raise too_busy()

    async def save(
        self,
        before: Table | None,
        after: Table,
        player: Player | None,
        request: Request | None = None,
        *,
        with_new: Table | None = None,
        act: AdminAct | None = None,
    ) -> Table:
        """The caller must have checked that whoever it seats, invites or deals to is not gone."""
        if after is before:
            return after
        involved = {player.id} if player else set()
        is_dealt = after.game and not (before and before.game)
        involved |= after.player_ids - (before.player_ids if before and not is_dealt else set())
        involved |= with_new.player_ids if with_new else set()
        saved = await self._store.save(
            before, after, request, with_new=with_new, for_players=frozenset(involved), act=act
        )
        if saved.rematch_of and before and before.status == "waiting" != saved.status:
            await self.republish(saved.rematch_of)
        return saved
