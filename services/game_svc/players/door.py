"""Applies the policy in this hall's mode of access."""

from game_svc.model.access import Need, check
from game_svc.model.clock import Clock
from game_svc.model.errors import forbidden, unauthenticated
from game_svc.model.player import Caller, Session
from game_svc.players.sessions import SESSION_ENDED, Sessions
from letterhall.runtime.errors import ServiceError
from letterhall.runtime.settings import Access
from letterhall.sentences import say


class Door:
    def __init__(self, access: Access, sessions: Sessions, clock: Clock) -> None:
        self.access = access
        self._sessions = sessions
        self._clock = clock

    async def identify(self, caller: Caller) -> Session | None:
        """A caller whose session has ended is a stranger."""
        token_hash = caller.token_hash
        return (await self._sessions.find([token_hash])).get(token_hash) if token_hash else None

    async def admit(self, need: Need, caller: Caller) -> Session | None:
        session = await self.identify(caller)
        if caller.token_hash and not session and need & (Need.SESSION | Need.ENTRY):
            ending = await self.why_ended(caller.token_hash)
            if Need.SESSION in need or ending.details.get("banned"):
                raise ending
        self.check(need, session)
        return session

    def check(self, need: Need, session: Session | None) -> None:
        check(need, self.access, session.player if session else None, self._clock())

    def check_newcomer(self, invite: str) -> None:
        """Whether the invitation is a good one is settled as the account is made."""
        if self.access == "members" and not invite:
            raise forbidden(say("This hall is for its members. Joining takes an invitation."))

    def refusal(self, need: Need, session: Session | None) -> ServiceError | None:
        try:
            self.check(need, session)
        except ServiceError as error:
            return error
        return None

    async def why_ended(self, token_hash: str) -> ServiceError:
        """If a ban ended the session, its holder is told for how long, and why."""
        ban = await self._sessions.ban_on(token_hash)
        return ban.as_ban("unauthenticated") if ban else self.session_ended()

    def session_ended(self) -> ServiceError:
        no_guests = say("Your session has ended. Sign in again.")
        return unauthenticated(SESSION_ENDED if self.access == "open" else no_guests)
