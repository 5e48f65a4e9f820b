"""A forgotten password."""

from game_svc.jobs.kind import JobKind
from game_svc.jobs.runner import Runner
from game_svc.model.clock import Clock
from game_svc.model.errors import bad_request, not_found
from game_svc.model.job import Job
from game_svc.model.mail import Purpose
from game_svc.model.player import Player, hash_token, new_token
from game_svc.notices.mail.addresses import MAX_ADDRESS_LENGTH, read_address
from game_svc.notices.mail.links import DEAD_LINK, Links
from game_svc.players.accounts import Accounts
from game_svc.storage import mail as stored
from game_svc.storage.database import Conflict, Database
from game_svc.support import limits
from letterhall.runtime.errors import ServiceError
from letterhall.sentences import say

LOOKUP_JOB = "mail_lookup"


class Resets:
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
        self.kind = JobKind(LOOKUP_JOB, self._look_up, room=1)

    async def request(self, account: str, network: str) -> None:
        """It looks nothing up, so neither its answer nor its time can tell who has an account."""
        account = account.strip()
        if not 0 < len(account) <= MAX_ADDRESS_LENGTH or "\0" in account:
            raise bad_request(say("Give your account's name or its email address."))
        self._limiter.take((limits.NETWORK_RESETS, network))
        await self._runner.schedule(Job(LOOKUP_JOB, account, self._clock()))

    async def reset(self, token: str, new_password: str, network: str) -> tuple[str, Player]:
        self._limiter.take((limits.SIGN_INS, network))
        player = (await self._links.follow(token, Purpose.RESET)).player
        password_hash, session = await self._accounts.hash_password(new_password), new_token()

        async def write() -> None:
            hashes = hash_token(token), password_hash, hash_token(session)
            try:
                await self._database.write(stored.reset_password, *hashes, self._clock())
            except Conflict:
                raise not_found(DEAD_LINK) from None

        await self._accounts.change(player.id, write())
        return session, player

    async def _look_up(self, job: Job) -> None:
        spellings = {job.key, read_address(job.key) or job.key}
        found = [await self._database.read(stored.find_resettable, each) for each in spellings]
        for player_id in sorted(set().union(*found)):
            try:
                self._limiter.take((limits.RESETS, player_id))
            except ServiceError:
                continue
            await self._runner.schedule(self._links.job(Purpose.RESET, player_id))
