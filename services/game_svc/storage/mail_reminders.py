"""The notices that wait to be gathered into a player's next mail."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from game_svc.model.job import Job
from game_svc.model.mail import Mailbox
from game_svc.model.notices import NoticeKind, Occasion
from game_svc.storage import jobs
from game_svc.storage.engines import upsert
from game_svc.storage.schema import mail_addresses, mail_reminders


class Reminder(NamedTuple):
    occasion: Occasion
    due_at_ms: int
    # Tells it from one that takes its place while it is being sent.
    ticket: int


def has_confirmed_address(connection: Connection, player_id: str) -> bool:
    return bool(
        connection.scalar(select(mail_addresses.c.confirmed).filter_by(player_id=player_id))
    )


def add_reminder(connection: Connection, reminder: Reminder, job: Job) -> None:
    key, values = _key(reminder), {"due_at_ms": reminder.due_at_ms, "ticket": reminder.ticket}
    row = upsert(connection, mail_reminders).values(key | values)
    connection.execute(row.on_conflict_do_update(index_elements=list(key), set_=values))
    jobs.schedule(connection, job)


def list_reminders(connection: Connection, player_id: str) -> list[Reminder]:
    query = select(mail_reminders).filter_by(player_id=player_id).order_by(mail_reminders.c.ticket)
    return [
        Reminder(Occasion(row.game_id, player_id, NoticeKind(row.kind)), row.due_at_ms, row.ticket)
        for row in connection.execute(query)
    ]


def settle_reminders(
    connection: Connection, dropped: Collection[Reminder], put_off: Collection[Reminder] = ()
) -> None:
    for each in dropped:
        connection.execute(delete(mail_reminders).filter_by(**_key(each), ticket=each.ticket))
    for each in put_off:
        same = update(mail_reminders).filter_by(**_key(each), ticket=each.ticket)
        connection.execute(same.values(due_at_ms=each.due_at_ms))


def lease_mailbox(connection: Connection, mailbox: Mailbox, until_ms: int) -> bool:
    """False if the address has changed, or another replica has had it, since it was read."""
    unchanged = update(mail_addresses).filter_by(
        player_id=mailbox.player.id,
        address=mailbox.address,
        confirmed=True,
        reminded_at_ms=mailbox.reminded_at_ms,
        leased_until_ms=mailbox.leased_until_ms,
    )
    return bool(connection.execute(unchanged.values(leased_until_ms=until_ms)).rowcount)


def release_mailbox(
    connection: Connection,
    player_id: str,
    reminded_at_ms: Sequence[int],
    finished: Collection[Reminder],
) -> None:
    own = update(mail_addresses).filter_by(player_id=player_id)
    connection.execute(own.values(reminded_at_ms=reminded_at_ms, leased_until_ms=0))
    settle_reminders(connection, finished)


def _key(reminder: Reminder) -> dict[str, str]:
    game_id, player_id, kind = reminder.occasion
    return {"player_id": player_id, "game_id": game_id, "kind": kind.value}
