"""An administrator's act on a player: one transaction, with its line in the log."""

from collections.abc import Callable

from sqlalchemy import Connection

from game_svc.model.admin_act import AdminAct
from game_svc.model.errors import forbidden, no_such_player
from game_svc.model.player import Player
from game_svc.players.accounts import Accounts
from game_svc.storage.admin_log import log_act
from game_svc.storage.database import Database
from game_svc.storage.players import find_player, lock_admins, lock_player
from game_svc.support import limits
from letterhall.sentences import say

# Given the player as they now stand. It returns False if there was nothing to do, or raises.
Deed = Callable[[Connection, Player], bool]


class Acts:
    def __init__(self, database: Database, accounts: Accounts, limiter: limits.Limiter) -> None:
        self._database = database
        self._accounts = accounts
        self._limiter = limiter

    async def carry_out(self, act: AdminAct, deed: Deed) -> None:
        assert act.admin_id
        assert act.player_id is not None
        self._limiter.take((limits.EDITS, act.admin_id))
        await self._accounts.change(act.player_id, self._database.write(act_on_player, act, deed))


def act_on_player(connection: Connection, act: AdminAct, deed: Deed) -> None:
    """These take turns, so two administrators cannot unmake or ban each other at once."""
    if act.admin_id not in lock_admins(connection):
        raise forbidden(say("Only an administrator of this hall may do that."))
    if (found := find_player(connection, act.player_id or "")) is None:
        raise no_such_player()
    player, _ = found
    lock_player(connection, player.id)
    if deed(connection, player):
        log_act(connection, act)


def refuse_an_admin(player: Player) -> None:
    if player.admin:
        raise forbidden(say("An administrator cannot be silenced or banned."))
