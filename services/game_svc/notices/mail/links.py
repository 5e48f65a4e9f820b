"""Makes the links that mail carries, and sends the mails that are only a link."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from game_svc.jobs.kind import JobKind
from game_svc.model.clock import HOUR, Clock
from game_svc.model.errors import not_found
from game_svc.model.job import Job
from game_svc.model.mail import Mailbox, Purpose
from game_svc.model.player import hash_token
from game_svc.notices.mail import letters
from game_svc.notices.mail.outbox import MAX_TRIES, RETRY_SECONDS, Outbox
from game_svc.storage import mail as stored
from game_svc.storage.database import Conflict, Database
from game_svc.storage.notices import load_choices
from letterhall.runtime.languages import Language
from letterhall.sentences import say

ROOM = 2
DEAD_LINK = say("This link has been used, or is out of date.")
_LETTERS = {Purpose.CONFIRM: letters.confirmation, Purpose.RESET: letters.password_reset}


class Links:
    """A token is made when its mail is sent, so no job holds one."""

    def __init__(
        self, database: Database, outbox: Outbox, language: Callable[[str], Language], clock: Clock
    ) -> None:
        self._database = database
        self._outbox = outbox
        self._language = language
        self._clock = clock
        self.kinds = [JobKind("mail_upkeep", self._purge, room=1, is_standing=True)]
        for purpose in _LETTERS:
            send = partial(self._send, purpose)
            self.kinds.append(JobKind(f"mail_{purpose}", send, ROOM, RETRY_SECONDS, MAX_TRIES))

    def job(self, purpose: Purpose, player_id: str) -> Job:
        return Job(f"mail_{purpose}", player_id, self._clock())

    async def make(self, mailbox: Mailbox, purpose: Purpose) -> str:
        """The new link's token. If the address has just been removed, a conflict."""
        token = secrets.token_hex(20)
        now = self._clock()
        await self._database.write(stored.add_link, hash_token(token), mailbox, purpose, now)
        return token

    async def follow(self, token: str, purpose: Purpose) -> Mailbox:
        now = self._clock()
        if found := await self._database.read(stored.follow_link, hash_token(token), purpose, now):
            return found
        raise not_found(DEAD_LINK)

    async def _send(self, purpose: Purpose, job: Job) -> None:
        mailbox = await self._database.read(stored.find_mailbox, job.key)
        if mailbox is None or not mailbox.allows(purpose):
            return
        language = self._language((await self._database.read(load_choices, job.key)).language)
        with suppress(Conflict):
            token = await self.make(mailbox, purpose)
            letter = _LETTERS[purpose](self._outbox.site, mailbox.player.name, token)
            await self._outbox.send(purpose.value, mailbox.address, letter, language)

    async def _purge(self, _job: Job) -> int:
        has_more = await self._database.write(stored.purge_mail, now := self._clock())
        return now if has_more else now + HOUR
