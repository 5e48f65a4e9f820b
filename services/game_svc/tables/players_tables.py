"""What becomes of a player's tables when they change their name, block someone, or leave."""

from collections.abc import Callable

from game_svc.model.player import Player
from game_svc.players.accounts import Accounts
from game_svc.storage.database import Database
from game_svc.storage.lists import list_shared_tables, list_unfinished_ids
from game_svc.storage.players import republish_ended
from game_svc.tables import seating
from game_svc.tables.actions import Actions
from game_svc.tables.edits import MAX_ATTEMPTS, TableEdits
from letterhall.runtime.calls import too_busy


class PlayersTables:
    """`announce` is told when games have been given new versions behind the store's back."""

    def __init__(
        self,
        database: Database,
        edits: TableEdits,
        actions: Actions,
        accounts: Accounts,
        announce: Callable[[], None],
    ) -> None:
        self._database = database
        self._edits = edits
        self._actions = actions
        self._accounts = accounts
        self._announce = announce

    async def show_new_name(self, player: Player) -> None:
        for game_id in await self._database.read(list_unfinished_ids, player.id):
            await self._edits.republish(game_id)

    async def show_new_name_everywhere(self, player_id: str) -> None:
        """For a name that must not linger, even on the open page of an ended game."""
        for game_id in await self._database.read(list_unfinished_ids, player_id):
            await self._edits.republish(game_id)
        await self._database.write(republish_ended, player_id)
        self._announce()

    async def part_from(self, blocker: Player, blocked_id: str) -> None:
        for game_id in await self._database.read(list_shared_tables, blocker.id, blocked_id):
            await self._edits.rearrange(
                game_id, blocker, lambda table: seating.part(table, blocker.id, blocked_id)
            )

    async def delete(self, player: Player) -> None:
        """Games first: if this is cut short, the player can still sign in and ask again."""
        resigned: set[str] = set()
        for _ in range(MAX_ATTEMPTS):
            for game_id in await self._database.read(list_unfinished_ids, player.id):
                table = await self._edits.rearrange(
                    game_id, None, lambda t: t if t.game else seating.leave(t, player.id)
                )
                if table.game:
                    await self._actions.withdraw(game_id, player)
                    resigned.add(game_id)
            # It is refused if they have been seated or invited anywhere in the meantime.
            if await self._accounts.erase(player, resigned):
                return await self.show_new_name_everywhere(player.id)
        raise too_busy()
