"""A finished game's rematch: a table for the same players, which closes if one declines."""

from dataclasses import replace

from game_svc.model.clock import Clock
from game_svc.model.errors import forbidden
from game_svc.model.ids import new_id
from game_svc.model.player import Player
from game_svc.model.table import RematchState, Table
from game_svc.tables import seating
from game_svc.tables.admission import Admission
from game_svc.tables.edits import TableEdits
from game_svc.tables.hosting import Hosting
from game_svc.tables.store import TableStore
from letterhall.runtime.errors import ServiceError
from letterhall.sentences import say


class Rematches:
    def __init__(
        self,
        store: TableStore,
        edits: TableEdits,
        admission: Admission,
        hosting: Hosting,
        clock: Clock,
    ) -> None:
        self._store = store
        self._edits = edits
        self._admission = admission
        self._hosting = hosting
        self._clock = clock

    async def ask(self, game_id: str, player: Player, network: str) -> Table:
        """Offer a rematch, or accept the one on offer. Returns the rematch."""

        async def offer() -> Table:
            table = await self._finished(game_id, player)
            if table.rematch and table.rematch.state is not RematchState.DECLINED:
                return table
            if await self._admission.unable_to_play(table.people):
                raise forbidden(say("This game cannot have a rematch."))
            await self._admission.allow_table(player, network)
            new = seating.rematch_of(table, new_id(), player, self._clock())
            offered = replace(table, rematch_id=new.id, rematch=new.as_rematch())
            return await self._edits.save(table, offered, player, with_new=new)

        offered = await self._edits.until_stored(player, offer)
        return await self._hosting.start(offered.rematch_id or "", player)

    async def decline(self, game_id: str, player: Player) -> Table:
        """Returns the finished game. The asker may decline too, which takes the offer back."""

        def leave(rematch: Table) -> Table:
            return rematch if rematch.game else seating.leave(rematch, player.id)

        table = await self._finished(game_id, player)
        if not (table.rematch_id and table.rematch):
            return table
        await self._edits.rearrange(table.rematch_id, player, leave)
        return await self._store.load(game_id)

    async def _finished(self, game_id: str, player: Player) -> Table:
        table = await self._store.load(game_id)
        if table.seat_of(player.id) is None:
            raise forbidden(say("Only the players of a game can ask for a rematch."))
        if table.game is None or not table.is_over:
            raise ServiceError(
                "not_started", say("A rematch can be asked for once a game is over.")
            )
        return table
