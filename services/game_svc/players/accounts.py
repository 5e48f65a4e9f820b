"""Guests and accounts."""

import secrets
from collections.abc import Awaitable, Callable, Collection
from dataclasses import replace
from typing import TypeVar

from game_svc.model import text
from game_svc.model.clock import Clock
from game_svc.model.errors import bad_request, forbidden, no_such_player, not_found, unauthenticated
from game_svc.model.ids import new_id
from game_svc.model.player import Player, Session, hash_token, new_token
from game_svc.players import passwords
from game_svc.storage import players as stored
from game_svc.storage.bans import find_ban
from game_svc.storage.database import Conflict, Database
from game_svc.storage.invites import check_invite
from game_svc.storage.notes import find_account_to_sign_in
from game_svc.storage.players import MAX_API_TOKENS, Account
from game_svc.support import limits
from game_svc.support.threads import Threads
from letterhall.runtime.errors import ServiceError
from letterhall.sentences import say

T = TypeVar("T")

MAX_RELATIONS = 500
RELATIONS = {"muted": "muted", "blocked": "blocked", "none": None}
WRONG_PASSWORD = say("That name and password do not match.")
WRONG_OWN_PASSWORD = say("That is not your current password.")


class Accounts:
    """`announce` is told of each player whose sessions or relations changed."""

    def __init__(
        self,
        database: Database,
        hashing: Threads,
        limiter: limits.Limiter,
        clock: Clock,
        announce: Callable[[str], None],
    ) -> None:
        self._database = database
        self._hashing = hashing
        self._limiter = limiter
        self._clock = clock
        self._announce = announce

    async def create_guest(self, name: str | None, network: str) -> tuple[str, Player]:
        name = f"Guest {1000 + secrets.randbelow(9000)}" if name is None else text.name(name)
        self._limiter.take((limits.NEW_PLAYERS, network))
        token, player = new_token(), Player(new_id(), name)
        await self._database.write(stored.add_guest, player, hash_token(token), self._clock())
        return token, player

    async def register(
        self, guest: Player | None, name: str, password: str, network: str, invite: str = ""
    ) -> tuple[str, Player]:
        if guest and guest.registered:
            raise forbidden(say("You already have an account. Sign out to make another."))
        player = Player(guest.id if guest else new_id(), text.name(name), registered=True)
        self._limiter.take((limits.NEW_PLAYERS, network))
        if invite:  # Before the hash, which a stranger must not be able to keep busy.
            await self._database.read(check_invite, invite, self._clock())
        password_hash = await self.hash_password(password)
        token, account = new_token(), Account(player, password_hash, banned=False)
        try:
            await self._database.write(
                stored.add_account, account, guest is None, hash_token(token), self._clock(), invite
            )
        except Conflict:
            raise name_taken() from None
        self._announce(player.id)
        return token, player

    async def sign_in(self, name: str, password: str, network: str) -> tuple[str, Player]:
        self._limiter.take((limits.SIGN_INS, network))
        account = await self._verified(text.name(name), password, network, "unauthenticated")
        if account.banned and (ban := await self._database.read(find_ban, account.player.id)):
            raise ban.as_ban("forbidden")
        token = new_token()
        try:
            await self._database.write(
                stored.add_session, account, hash_token(token), self._clock()
            )
        except Conflict:
            raise unauthenticated(WRONG_PASSWORD) from None
        return token, account.player

    async def sign_out(self, session: Session, *, everywhere: bool) -> None:
        own = session.player.id
        if everywhere:
            await self.change(own, self._database.write(stored.end_sessions, own))
        else:
            await self.change(
                own, self._database.write(stored.end_session, own, session.token_hash)
            )

    async def update(self, player: Player, name: str | None, bot: bool | None) -> Player:
        changed = player
        if name is not None and (name := text.name(name)) != player.name:
            if player.registered:
                raise forbidden(say("An account keeps its name."))
            changed = replace(changed, name=name)
        if bot is not None and bot != player.bot:
            if not player.registered:
                raise forbidden(say("Only an account can be a bot. Register first."))
            if player.bot:
                raise forbidden(say("A bot's account stays a bot's."))
            changed = replace(changed, bot=True)
        if changed != player:
            self._limiter.take((limits.RENAMES, player.id))
            await self.change(player.id, self._database.write(stored.update_player, changed))
        return changed

    async def change_password(self, session: Session, old: str, new: str, network: str) -> None:
        own = _registered(session).id
        self._limiter.take((limits.SIGN_INS, network))
        await self.confirm(session, old, network)
        new_hash = await self.hash_password(new)
        await self.change(
            own, self._database.write(stored.set_password, own, new_hash, session.token_hash)
        )

    async def confirm(self, session: Session, password: str, network: str) -> None:
        """Ask an account for its password again. A guest has none."""
        if session.player.registered:
            await self._verified(session.player.name, password, network, "forbidden")

    async def erase(self, player: Player, resigned: Collection[str]) -> bool:
        erasing = self._database.write(stored.erase_player, player.id, resigned, self._clock())
        return await self.change(player.id, erasing)

    async def set_relation(self, session: Session, other_id: str, relation: str) -> None:
        own = session.player.id
        if relation not in RELATIONS:
            raise bad_request(say("`relation` must be muted, blocked or none."))
        if other_id == own:
            raise bad_request(say("You cannot mute or block yourself."))
        if await self._database.read(stored.find_player, other_id) is None:
            raise no_such_player()
        if RELATIONS[relation] and len(session.muted - {other_id}) >= MAX_RELATIONS:
            raise forbidden(
                say(
                    "You can mute or block at most {max_relations} players.",
                    max_relations=MAX_RELATIONS,
                )
            )
        self._limiter.take((limits.EDITS, own))
        setting = self._database.write(stored.set_relation, own, other_id, RELATIONS[relation])
        await self.change(own, setting)

    async def create_api_token(self, session: Session, label: str) -> tuple[str, stored.ApiToken]:
        if not session.player.bot:
            raise forbidden(say("API tokens are for accounts marked as bots."))
        if session.is_api_token:
            raise forbidden(say("Sign in with the password to make an API token."))
        own, token = session.player.id, new_token()
        label = text.label(label or "API token")
        self._limiter.take((limits.EDITS, own))
        made = stored.ApiToken(hash_token(token), label, self._clock())
        if not await self.change(own, self._database.write(stored.add_api_token, session, made)):
            raise forbidden(
                say(
                    "A bot may have {max_api_tokens} API tokens. Revoke one first.",
                    max_api_tokens=MAX_API_TOKENS,
                )
            )
        return token, made

    async def revoke_api_token(self, player: Player, token_id: str) -> None:
        for token in await self._database.read(stored.list_api_tokens, player.id):
            if token.id == token_id:
                ending = self._database.write(stored.end_session, player.id, token.token_hash)
                return await self.change(player.id, ending)
        raise not_found(say("You have no such API token."))

    async def hash_password(self, password: str) -> str:
        return await self._hashing.run(passwords.hash_new, password)

    async def change(self, player_id: str, write: Awaitable[T]) -> T:
        """Await a write to the player, and have their open pages learn of it."""
        try:
            return await write
        except Conflict:
            raise not_found(say("That player has just been changed or deleted.")) from None
        finally:
            self._announce(player_id)

    async def _verified(self, name: str, password: str, network: str, code: str) -> Account:
        """The account, or a refusal with this code."""
        key = text.name_key(name)
        guesses = (limits.PASSWORD_GUESSES, f"{network} {key}"), (limits.ACCOUNT_GUESSES, key)
        with self._limiter.counting(code, *guesses):
            account = await self._database.read(find_account_to_sign_in, name)
            if account:
                is_right = await self._hashing.run(
                    passwords.matches, account.password_hash, password
                )
                if is_right:
                    return account
            # Only signing in asks for a name too.
            is_signing_in = code == "unauthenticated"
            raise ServiceError(code, WRONG_PASSWORD if is_signing_in else WRONG_OWN_PASSWORD)


def name_taken() -> ServiceError:
    return ServiceError("name_taken", say("That name is taken. Choose another."))


def _registered(session: Session) -> Player:
    if not session.player.registered:
        raise forbidden(say("A guest has no password. Register first."))
    return session.player
