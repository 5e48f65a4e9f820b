"""A password that an administrator resets. The player chooses the new one, by a link."""

import secrets

from sqlalchemy import Connection

from game_svc.model.admin_act import AdminAct
from game_svc.model.clock import DAY, Clock
from game_svc.model.errors import forbidden, not_found
from game_svc.model.player import Player, hash_token, new_token
from game_svc.moderation.acts import Acts
from game_svc.players.accounts import Accounts
from game_svc.storage import reset_links as stored
from game_svc.storage.database import Database
from game_svc.support import limits
from letterhall.sentences import say

LINK_LIFETIME_MS = 3 * DAY


class ResetLinks:
    def __init__(
        self,
        database: Database,
        acts: Acts,
        accounts: Accounts,
        limiter: limits.Limiter,
        clock: Clock,
    ) -> None:
        self._database = database
        self._acts = acts
        self._accounts = accounts
        self._limiter = limiter
        self._clock = clock

    async def make(self, admin: Player, player_id: str) -> tuple[str, int]:
        """The link's token, and when it expires."""
        if player_id == admin.id:  # A lost link would lock the hall's only administrator out.
            raise forbidden(say("Change your own password on your account's page."))
        unknown_hash = await self._accounts.hash_password(secrets.token_hex())
        token, now = secrets.token_hex(20), self._clock()
        expires_at_ms = now + LINK_LIFETIME_MS

        def reset(connection: Connection, player: Player) -> bool:
            if not player.registered:
                raise forbidden(say("A guest has no password to reset."))
            if player.banned:
                raise forbidden(say("Lift the ban first."))
            hashes = hash_token(token), unknown_hash
            stored.add_reset_link(connection, player.id, *hashes, expires_at_ms)
            return True

        act = AdminAct(admin.id, now, say("Reset a password."), player_id=player_id)
        await self._acts.carry_out(act, reset)
        return token, expires_at_ms

    async def follow(self, token: str) -> Player:
        now = self._clock()
        if player := await self._database.read(stored.follow_reset_link, hash_token(token), now):
            return player
        raise not_found(say("This link has been used, or is out of date."))

    async def use(self, token: str, new_password: str, network: str) -> tuple[str, Player]:
        """The new session's token, and its player."""
        self._limiter.take((limits.SIGN_INS, network))
        player, session = await self.follow(token), new_token()
        new = await self._accounts.hash_password(new_password), hash_token(session)
        using = self._database.write(
            stored.use_reset_link, player, hash_token(token), new, self._clock()
        )
        await self._accounts.change(player.id, using)
        return session, player
