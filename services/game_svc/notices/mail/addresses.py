"""Giving an address, confirming it, and removing it."""

from email_validator import EmailNotValidError, validate_email
from sqlalchemy import Connection

from game_svc.jobs.runner import Runner
from game_svc.model.clock import Clock
from game_svc.model.errors import bad_request, forbidden, not_found
from game_svc.model.mail import Mailbox, Purpose
from game_svc.model.player import Session, hash_token
from game_svc.notices.mail.links import DEAD_LINK, Links
from game_svc.players.accounts import Accounts
from game_svc.storage import mail as stored
from game_svc.storage.database import Conflict, Database
from game_svc.storage.notices import queue_warnings, save_language
from game_svc.support import limits
from letterhall.sentences import say

MAX_ADDRESS_LENGTH = 254


def read_address(text: str) -> str | None:
    """The address as any mail server takes it, or None if it is none."""
    if len(text) > MAX_ADDRESS_LENGTH:
        return None
    try:
        # `test_environment` asks no name server, and lets a hall on a test network use `.test`.
        return validate_email(text.strip(), allow_smtputf8=False, test_environment=True).ascii_email
    except EmailNotValidError:
        return None


class Addresses:
    def __init__(
        self,
        database: Database,
        accounts: Accounts,
        links: Links,
        runner: Runner,
        limiter: limits.Limiter,
        clock: Clock,
    ) -> None:
        self._database = database
        self._accounts = accounts
        self._links = links
        self._runner = runner
        self._limiter = limiter
        self._clock = clock

    async def find(self, session: Session) -> Mailbox | None:
        return await self._database.read(stored.find_mailbox, session.player.id)

    async def set(
        self, session: Session, text: str, password: str, language: str, network: str
    ) -> None:
        if (address := read_address(text)) is None:
            raise bad_request(say("That is not an email address that we can write to."))
        await self._check_password(session, password, network)
        own, before = session.player.id, await self.find(session)
        if before and before.address == address:
            await self.resend(session, network)
            return
        self._limit(own, address, network)
        jobs = self._runner.leased([self._links.job(Purpose.CONFIRM, own)])

        def set_address(connection: Connection) -> None:
            stored.set_address(connection, own, address, *jobs)
            save_language(connection, own, language)

        await self._accounts.change(own, self._database.write(set_address))
        self._runner.committed(jobs)

    async def resend(self, session: Session, network: str) -> None:
        if (mailbox := await self.find(session)) is None:
            raise forbidden(say("Give an email address first."))
        if not mailbox.confirmed:
            self._limit(session.player.id, mailbox.address, network)
            await self._runner.schedule(self._links.job(Purpose.CONFIRM, session.player.id))

    async def confirm(self, token: str) -> None:
        def confirm_address(connection: Connection, now: int) -> None:
            player_id = stored.confirm_address(connection, hash_token(token), now)
            queue_warnings(connection, player_id, now)

        await self._links.follow(token, Purpose.CONFIRM)
        try:
            await self._database.write(confirm_address, self._clock())
        except Conflict:
            raise not_found(DEAD_LINK) from None

    async def remove(self, session: Session, password: str, network: str) -> None:
        await self._check_password(session, password, network)
        own = session.player.id
        await self._accounts.change(own, self._database.write(stored.remove_address, own))

    async def _check_password(self, session: Session, password: str, network: str) -> None:
        if not session.player.registered:
            raise forbidden(say("Only an account can have an email address. Register first."))
        self._limiter.take((limits.SIGN_INS, network))
        await self._accounts.confirm(session, password, network)

    def _limit(self, player_id: str, address: str, network: str) -> None:
        # Most providers put ann+1@ and a.nn@ in the inbox of ann@.
        local, _, domain = address.lower().partition("@")
        inbox = f"{local.partition('+')[0].replace('.', '')}@{domain}"
        self._limiter.take(
            (limits.CONFIRMATIONS, player_id),
            (limits.ADDRESS_CONFIRMATIONS, inbox),
            (limits.NETWORK_CONFIRMATIONS, network),
        )
