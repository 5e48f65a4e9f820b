"""Beginning and lifting a ban. What it does to games follows from its job."""

from typing import Any

from sqlalchemy import Connection, Select, delete, insert, literal, null, select, update

from game_svc.model.job import Job
from game_svc.model.moderation import BAN_END_JOB, BAN_JOB, Note, NoteKind, Sanction
from game_svc.storage import jobs
from game_svc.storage.engines import upsert
from game_svc.storage.marks import Mark, bar_network
from game_svc.storage.notes import drop_notes, leave_note
from game_svc.storage.players import lock_player, set_banned
from game_svc.storage.schema import AnyRow, marks, notes, players, sessions

_REASON = (notes.c.player_id == players.c.id) & (notes.c.kind == NoteKind.BANNED.value)
_BANS: Select[Any] = (
    select(players.c.banned_until_ms, notes.c.detail)
    .select_from(players.outerjoin(notes, _REASON))
    .where(players.c.banned)
)


def ban(connection: Connection, player_id: str, sanction: Sanction, now: int) -> None:
    """It takes the place of any ban that they have."""
    lock_player(connection, player_id)
    ended = select(
        sessions.c.player_id, literal(Mark.TOKEN.value), sessions.c.token_hash, literal(now)
    ).filter_by(player_id=player_id)
    columns = ["player_id", "kind", "digest", "seen_at_ms"]
    connection.execute(
        upsert(connection, marks).from_select(columns, ended).on_conflict_do_nothing()
    )
    set_banned(connection, player_id, True)
    _set_end(connection, player_id, sanction.until_ms)
    leave_note(connection, player_id, Note(NoteKind.BANNED, sanction.reason))
    jobs.schedule(
        connection, Job(BAN_JOB, player_id, now), Job(BAN_END_JOB, player_id, sanction.until_ms)
    )


def lift_ban(connection: Connection, player_id: str, now: int) -> None:
    """A guest has no password to come back with, so their session lives again."""
    set_banned(connection, player_id, False)
    _set_end(connection, player_id, None)
    tokens = (marks.c.player_id == player_id) & (marks.c.kind == Mark.TOKEN.value)
    of_a_guest = (
        select(marks.c.digest, marks.c.player_id, null(), literal(now))
        .join_from(marks, players)
        .where(tokens, players.c.name_key.is_(None))
    )
    connection.execute(insert(sessions).from_select(list(sessions.c), of_a_guest))
    connection.execute(delete(marks).where(tokens))
    bar_network(connection, player_id, None)
    drop_notes(connection, player_id, NoteKind.BANNED)


def lift_ban_if_over(connection: Connection, player_id: str, now: int) -> None:
    over = select(players.c.id).filter_by(id=player_id).where(players.c.banned_until_ms <= now)
    if connection.scalar(over.where(~players.c.deleted).with_for_update(key_share=True)):
        lift_ban(connection, player_id, now)


def find_ban(connection: Connection, player_id: str) -> Sanction | None:
    return _sanction_of(connection.execute(_BANS.where(players.c.id == player_id)).first())


def find_ban_by_mark(connection: Connection, digest: str) -> Sanction | None:
    """The longest ban of anyone who has had this browser or token."""
    marked = players.c.id.in_(select(marks.c.player_id).filter_by(digest=digest))
    longest = _BANS.where(marked).order_by(players.c.banned_until_ms.desc().nulls_first())
    return _sanction_of(connection.execute(longest.limit(1)).first())


def _set_end(connection: Connection, player_id: str, until_ms: int | None) -> None:
    connection.execute(update(players).filter_by(id=player_id).values(banned_until_ms=until_ms))


def _sanction_of(row: AnyRow | None) -> Sanction | None:
    return Sanction(row.banned_until_ms, row.detail or "") if row else None
