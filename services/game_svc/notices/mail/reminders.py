"""Mail as a channel for notices. They wait as rows, and one job a player gathers them."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import Connection

from game_svc.jobs.kind import JobKind
from game_svc.jobs.runner import Runner
from game_svc.model.clock import SECOND, Clock
from game_svc.model.errors import not_found
from game_svc.model.job import Job
from game_svc.model.mail import Mailbox, Purpose
from game_svc.model.notices import MAIL, NoticeChoices, NoticeKind
from game_svc.notices.channel import Later, PlayerNotice
from game_svc.notices.judge import Judge
from game_svc.notices.mail import letters
from game_svc.notices.mail.links import DEAD_LINK, Links
from game_svc.notices.mail.outbox import MAX_TRIES, RETRY_SECONDS, SEND_SECONDS, Outbox
from game_svc.notices.mail.pacing import GATHER_MS, MAX_A_DAY, MIN_WARNED_MS, next_mail_at_ms
from game_svc.storage import mail_reminders as stored
from game_svc.storage.database import Conflict, Database
from game_svc.storage.mail import find_mailbox
from game_svc.storage.mail_reminders import Reminder
from game_svc.storage.notices import load_choices, save_choices
from letterhall.runtime.errors import ServiceError

REMINDER_JOB = "mail_reminder"
ROOM = 4
MAILBOX_LEASE_MS = (SEND_SECONDS + 10) * SECOND
URGENT_KINDS = (NoticeKind.WARNING, NoticeKind.TURN, NoticeKind.INVITATION)


class MailChannel:
    name = MAIL

    def __init__(
        self,
        database: Database,
        judge: Judge,
        links: Links,
        outbox: Outbox,
        runner: Runner,
        clock: Clock,
    ) -> None:
        self._database = database
        self._judge = judge
        self._links = links
        self._outbox = outbox
        self._runner = runner
        self._clock = clock
        self.kind = JobKind(REMINDER_JOB, self._remind, ROOM, RETRY_SECONDS, MAX_TRIES)

    def reaches(self, connection: Connection, player_id: str) -> bool:
        return stored.has_confirmed_address(connection, player_id)

    async def take(self, notice: PlayerNotice) -> None:
        now, occasion = self._clock(), notice.occasion
        is_warning = occasion.kind is NoticeKind.WARNING
        if is_warning and (notice.deadline_at_ms or 0) < now + MIN_WARNED_MS:
            return
        (job,) = self._runner.leased([Job(REMINDER_JOB, occasion.player_id, now)])
        reminder = Reminder(occasion, now if is_warning else now + GATHER_MS, job.ticket)
        with suppress(Conflict):  # The address has just been removed.
            await self._database.write(stored.add_reminder, reminder, job)
            self._runner.committed([job])

    async def unsubscribe(self, token: str) -> None:
        player_id = (await self._links.follow(token, Purpose.UNSUBSCRIBE)).player.id

        def unsubscribe(connection: Connection) -> None:
            choices = load_choices(connection, player_id)
            kinds = {**choices.kinds, MAIL: frozenset()}
            save_choices(connection, player_id, replace(choices, kinds=kinds))

        try:
            await self._database.write(unsubscribe)
        except Conflict:
            raise not_found(DEAD_LINK) from None

    async def _remind(self, job: Job) -> int | None:
        """Takes one step, and asks to be run again until nothing waits."""
        mailbox, choices, waiting = await self._database.read(_load, job.key)
        if mailbox is None or not waiting:
            return None
        if not mailbox.allows(Purpose.UNSUBSCRIBE):
            await self._database.write(stored.settle_reminders, waiting)
            return None
        now = self._clock()
        if (at_ms := _mail_due_at_ms(mailbox, choices, waiting)) > now:
            return at_ms
        ripe = [each for each in waiting if each.due_at_ms <= now + GATHER_MS]
        standing = await self._sift(ripe)
        # A warning that no longer stands must not bring the rest forward.
        if standing and _mail_due_at_ms(mailbox, choices, standing) <= now:
            await self._send(mailbox, standing, is_last_try=job.failures + 1 >= MAX_TRIES)
        return now

    async def _sift(self, reminders: Collection[Reminder]) -> dict[Reminder, PlayerNotice]:
        """Those that may be sent now. The rest are dropped or put off."""
        standing, dropped, put_off = {}, [], []
        for reminder in reminders:
            verdict = await self._judge.verdict(reminder.occasion, MAIL)
            if isinstance(verdict, Later):
                put_off.append(reminder._replace(due_at_ms=verdict.at_ms + GATHER_MS))
            elif verdict:
                standing[reminder] = verdict
            else:
                dropped.append(reminder)
        if dropped or put_off:
            await self._database.write(stored.settle_reminders, dropped, put_off)
        return standing

    async def _send(
        self, mailbox: Mailbox, standing: dict[Reminder, PlayerNotice], *, is_last_try: bool
    ) -> None:
        # A new notice replaces the job, and so may start it on another replica meanwhile.
        until_ms = self._clock() + MAILBOX_LEASE_MS
        if not await self._database.write(stored.lease_mailbox, mailbox, until_ms):
            return
        try:
            token = await self._links.make(mailbox, Purpose.UNSUBSCRIBE)
        except Conflict:
            return
        player, notices = mailbox.player, _in_order(standing.values())
        letter = letters.reminder(self._outbox.site, player.name, notices, token)
        language = self._judge.language(notices[0].language)
        try:
            await self._outbox.send("reminder", mailbox.address, letter, language)
        except ServiceError:
            times, given_up = mailbox.reminded_at_ms, list(standing) if is_last_try else []
            await self._database.write(stored.release_mailbox, player.id, times, given_up)
            if not is_last_try:
                raise
        else:
            times = (*mailbox.reminded_at_ms, self._clock())[-MAX_A_DAY:]
            await self._database.write(stored.release_mailbox, player.id, times, list(standing))


def _load(
    connection: Connection, player_id: str
) -> tuple[Mailbox | None, NoticeChoices, list[Reminder]]:
    """The mailbox is read first: if a mail is sent after that, the lease will be refused."""
    return (
        find_mailbox(connection, player_id),
        load_choices(connection, player_id),
        stored.list_reminders(connection, player_id),
    )


def _mail_due_at_ms(mailbox: Mailbox, choices: NoticeChoices, waiting: Collection[Reminder]) -> int:
    def due_at_ms(reminder: Reminder) -> int:
        is_warning = reminder.occasion.kind is NoticeKind.WARNING
        allowed = next_mail_at_ms(mailbox.reminded_at_ms, choices, is_warning=is_warning)
        return max(reminder.due_at_ms, allowed, mailbox.leased_until_ms)

    return min(map(due_at_ms, waiting))


def _in_order(notices: Collection[PlayerNotice]) -> list[PlayerNotice]:
    """A warning says already that it is the player's turn."""
    warned = {n.occasion.game_id for n in notices if n.occasion.kind is NoticeKind.WARNING}
    told = [
        n
        for n in notices
        if n.occasion.kind is not NoticeKind.TURN or n.occasion.game_id not in warned
    ]
    order = [*URGENT_KINDS, *NoticeKind]
    return sorted(told, key=lambda notice: order.index(notice.occasion.kind))
