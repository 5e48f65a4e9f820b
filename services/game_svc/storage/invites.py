"""Invitations to the hall. Making or revoking one is logged in the same transaction."""

from dataclasses import asdict

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from game_svc.model.admin_act import AdminAct
from game_svc.model.clock import DAY
from game_svc.model.errors import forbidden, not_found
from game_svc.model.ids import is_id
from game_svc.model.invite import Invite, usable
from game_svc.storage.admin_log import log_act
from game_svc.storage.schema import invites
from letterhall.sentences import say, say_counted

MAX_USABLE = 500
# For this long after it expires, a link can still say why it does not work.
KEPT_MS = 90 * DAY


def add_invite(connection: Connection, invite: Invite, admin_id: str | None) -> None:
    now = invite.created_at_ms
    connection.execute(delete(invites).where(invites.c.expires_at_ms < now - KEPT_MS))
    if (connection.scalar(select(func.count()).where(_is_usable(now))) or 0) >= MAX_USABLE:
        raise forbidden(
            say("A hall may have {most} open invitations. Revoke one first.", most=MAX_USABLE)
        )
    connection.execute(insert(invites), asdict(invite))
    what = say_counted(
        "Made an invitation for {count} account.",
        "Made an invitation for {count} accounts.",
        invite.uses,
    )
    log_act(
        connection, AdminAct(admin_id, now, what, until_ms=invite.expires_at_ms, note=invite.label)
    )


def list_invites(connection: Connection, now: int) -> list[Invite]:
    """Those that can still be used, newest first."""
    query = select(invites).where(_is_usable(now))
    query = query.order_by(invites.c.created_at_ms.desc(), invites.c.code)
    return [Invite(**row) for row in connection.execute(query).mappings()]


def check_invite(connection: Connection, code: str, now: int) -> Invite:
    return usable(_find(connection, code), now)


def use_invite(connection: Connection, code: str, now: int) -> None:
    """Call it in the transaction that makes the account, so that a failure spends nothing."""
    invite = usable(_find(connection, code, lock=True), now)
    connection.execute(update(invites).filter_by(code=code).values(used=invite.used + 1))


def revoke_invite(connection: Connection, code: str, admin_id: str, now: int) -> None:
    if (invite := _find(connection, code, lock=True)) is None:
        raise not_found(say("There is no such invitation."))
    if not invite.revoked:
        connection.execute(update(invites).filter_by(code=code).values(revoked=True))
        what = say("Revoked an invitation.")
        log_act(connection, AdminAct(admin_id, now, what, note=invite.label))


def _find(connection: Connection, code: str, *, lock: bool = False) -> Invite | None:
    if not is_id(code):
        return None
    query = select(invites).filter_by(code=code)
    row = connection.execute(query.with_for_update() if lock else query).mappings().first()
    return Invite(**row) if row else None


def _is_usable(now: int) -> ColumnElement[bool]:
    return ~invites.c.revoked & (invites.c.used < invites.c.uses) & (invites.c.expires_at_ms > now)
