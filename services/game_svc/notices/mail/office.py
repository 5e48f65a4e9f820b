"""The parts of mail, wired together."""

from game_svc.jobs.runner import Runner
from game_svc.model.clock import Clock
from game_svc.notices.judge import Judge
from game_svc.notices.mail.addresses import Addresses
from game_svc.notices.mail.links import Links
from game_svc.notices.mail.outbox import Outbox
from game_svc.notices.mail.reminders import MailChannel
from game_svc.notices.mail.resets import Resets
from game_svc.notices.mail.settings import MailSettings
from game_svc.players.accounts import Accounts
from game_svc.storage.database import Database
from game_svc.support.limits import Limiter


class PostOffice:
    def __init__(
        self,
        settings: MailSettings,
        database: Database,
        accounts: Accounts,
        judge: Judge,
        runner: Runner,
        limiter: Limiter,
        clock: Clock,
    ) -> None:
        outbox = Outbox(settings, clock)
        self.links = links = Links(database, outbox, judge.language, clock)
        self.addresses = Addresses(database, accounts, links, runner, limiter, clock)
        self.resets = Resets(database, accounts, links, runner, limiter, clock)
        self.channel = MailChannel(database, judge, links, outbox, runner, clock)
        runner.add(*links.kinds, self.resets.kind, self.channel.kind)
