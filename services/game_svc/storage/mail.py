"""Mail addresses, and the links that were sent to them. Only a link's hash is stored."""

from sqlalchemy import Connection, delete, insert, or_, select, update

from game_svc.model.job import Job
from game_svc.model.mail import LINK_LIFETIME_MS, Mailbox, Purpose
from game_svc.model.text import name_key
from game_svc.storage import jobs
from game_svc.storage.database import Conflict
from game_svc.storage.players import (
    PLAYER_COLUMNS,
    PURGE_BATCH,
    Account,
    add_session,
    lock_player,
    player_of,
    set_password,
)
from game_svc.storage.schema import AnyRow, mail_addresses, mail_links, players

# A family may share an address.
MAX_ACCOUNTS_RESET = 10

_MAILBOXES = (
    select(*PLAYER_COLUMNS, players.c.password_hash)
    .add_columns(*mail_addresses.c["address", "confirmed", "reminded_at_ms", "leased_until_ms"])
    .join_from(mail_addresses, players)
    .where(~players.c.deleted)
)


def find_mailbox(connection: Connection, player_id: str) -> Mailbox | None:
    row = connection.execute(_MAILBOXES.where(players.c.id == player_id)).first()
    return _mailbox_of(row) if row else None


def find_resettable(connection: Connection, name_or_address: str) -> list[str]:
    """The ids of the accounts. A name may look like an address, so both are tried."""
    key = name_key(name_or_address)
    named = select(players.c.id).where(players.c.name_key == key).scalar_subquery()
    query = (
        select(mail_addresses.c.player_id)
        .where(or_(mail_addresses.c.address_key == key, mail_addresses.c.player_id == named))
        .where(mail_addresses.c.confirmed)
        .order_by(mail_addresses.c.player_id)
    )
    return list(connection.scalars(query.limit(MAX_ACCOUNTS_RESET)))


def set_address(connection: Connection, player_id: str, address: str, *confirmation: Job) -> None:
    remove_address(connection, player_id)
    row = {"player_id": player_id, "address": address, "address_key": name_key(address)}
    unused = {"confirmed": False, "reminded_at_ms": [], "leased_until_ms": 0}
    connection.execute(insert(mail_addresses), row | unused)
    jobs.schedule(connection, *confirmation)


def remove_address(connection: Connection, player_id: str) -> None:
    """Its links and its waiting reminders go with it."""
    lock_player(connection, player_id, ~players.c.deleted)
    connection.execute(delete(mail_addresses).filter_by(player_id=player_id))


def add_link(
    connection: Connection, token_hash: str, mailbox: Mailbox, purpose: Purpose, now: int
) -> None:
    row = {
        "token_hash": token_hash,
        "player_id": mailbox.player.id,
        "purpose": purpose.value,
        "seal": mailbox.seal(purpose),
        "expires_at_ms": now + LINK_LIFETIME_MS[purpose],
    }
    connection.execute(insert(mail_links), row)


def follow_link(
    connection: Connection, token_hash: str, purpose: Purpose, now: int
) -> Mailbox | None:
    """None unless the link still works."""
    query = (
        _MAILBOXES.add_columns(mail_links.c.seal)
        .join(mail_links, mail_links.c.player_id == players.c.id)
        .where(mail_links.c.token_hash == token_hash, mail_links.c.purpose == purpose.value)
        .where(mail_links.c.expires_at_ms > now)
    )
    if (row := connection.execute(query).first()) is None:
        return None
    mailbox = _mailbox_of(row)
    return mailbox if mailbox.allows(purpose) and mailbox.seal(purpose) == row.seal else None


def hold_link(connection: Connection, token_hash: str, purpose: Purpose, now: int) -> Mailbox:
    """As `follow_link`, but it stays good until the commit. One that is dead is a conflict."""
    if mailbox := follow_link(connection, token_hash, purpose, now):
        lock_player(connection, mailbox.player.id)
        mailbox = follow_link(connection, token_hash, purpose, now)
    if mailbox is None:
        raise Conflict
    return mailbox


def confirm_address(connection: Connection, token_hash: str, now: int) -> str:
    """Returns the player's id."""
    player_id = hold_link(connection, token_hash, Purpose.CONFIRM, now).player.id
    connection.execute(update(mail_addresses).filter_by(player_id=player_id).values(confirmed=True))
    return player_id


def reset_password(
    connection: Connection, token_hash: str, password_hash: str, session_hash: str, now: int
) -> None:
    """The new hash breaks the seal of this link, and of every other like it."""
    player = hold_link(connection, token_hash, Purpose.RESET, now).player
    set_password(connection, player.id, password_hash)
    add_session(connection, Account(player, password_hash, banned=False), session_hash, now)


def purge_mail(connection: Connection, now: int) -> bool:
    """Whether there may be more. A replica of format 1 deletes an account but not its address."""
    deleted = select(players.c.id).where(players.c.purge_at_ms.is_not(None), players.c.deleted)
    connection.execute(delete(mail_addresses).where(mail_addresses.c.player_id.in_(deleted)))
    expired = select(mail_links.c.token_hash).where(mail_links.c.expires_at_ms <= now)
    batch = delete(mail_links).where(mail_links.c.token_hash.in_(expired.limit(PURGE_BATCH)))
    return connection.execute(batch).rowcount == PURGE_BATCH


def _mailbox_of(row: AnyRow) -> Mailbox:
    return Mailbox(
        player_of(row),
        row.address,
        row.confirmed,
        row.banned,
        row.password_hash,
        tuple(row.reminded_at_ms),
        row.leased_until_ms,
    )
