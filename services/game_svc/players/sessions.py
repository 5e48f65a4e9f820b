"""Finds the player behind a token."""

from collections.abc import Collection
from contextlib import suppress

from cachetools import LRUCache

from game_svc.model.clock import DAY, Clock
from game_svc.model.errors import unauthenticated
from game_svc.model.moderation import Sanction
from game_svc.model.player import Caller, Session
from game_svc.storage.bans import find_ban_by_mark
from game_svc.storage.database import Database
from game_svc.storage.players import GUEST_LIFETIME_MS, find_sessions, keep_guest
from letterhall.runtime.errors import ServiceError
from letterhall.sentences import say

REMEMBERED = 20_000
SESSION_ENDED = say("Your session has ended. Sign in, or play as a guest.")


class Sessions:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._owners: LRUCache[str | None, str] = LRUCache(REMEMBERED)
        # By player, so that forgetting one is a single step.
        self._latest: LRUCache[str, Session] = LRUCache(REMEMBERED)

    def remembered(self, caller: Caller) -> Session | None:
        """A session that may have ended since. Only a write that checks it again may trust it."""
        session = self._latest.get(self._owners.get(caller.token_hash, ""))
        return session if session and session.token_hash == caller.token_hash else None

    def forget(self, player_id: str) -> None:
        self._latest.pop(player_id, None)

    async def optional(self, caller: Caller) -> Session | None:
        """A caller without a token is a watcher. One with a dead token is told so."""
        return await self.require(caller) if caller.token_hash else None

    async def require(self, caller: Caller) -> Session:
        if not caller.token_hash:
            raise unauthenticated()
        if session := (await self.find([caller.token_hash])).get(caller.token_hash):
            return session
        raise unauthenticated(SESSION_ENDED)

    async def find(self, token_hashes: Collection[str]) -> dict[str, Session]:
        found = await self._database.read(find_sessions, token_hashes) if token_hashes else {}
        for token_hash in token_hashes:
            if session := found.get(token_hash):
                self._owners[token_hash] = session.player.id
                self._latest[session.player.id] = session
                await self._keep_if_guest(session)
            else:
                self._owners.pop(token_hash, None)
        return found

    async def ban_on(self, dead_token_hash: str) -> Sanction | None:
        return await self._database.read(find_ban_by_mark, dead_token_hash)

    async def _keep_if_guest(self, session: Session) -> None:
        """Put off a guest's purge, at most once a day."""
        now = self._clock()
        if session.purge_at_ms and session.purge_at_ms < now + GUEST_LIFETIME_MS - DAY:
            with suppress(ServiceError):  # A full disk must not keep a player from looking.
                await self._database.write(keep_guest, session.player.id, now)
