"""What administrators have done to a player, kept until the player has read it."""

from sqlalchemy import Connection, delete, or_, select

from game_svc.model.moderation import Note, NoteKind
from game_svc.model.text import name_key
from game_svc.storage.engines import upsert
from game_svc.storage.players import Account, find_account
from game_svc.storage.schema import notes, players


def leave_note(connection: Connection, player_id: str, note: Note) -> None:
    former_key = name_key(note.detail) if note.kind is NoteKind.RENAMED else None
    values = {"detail": note.detail, "until_ms": note.until_ms, "former_key": former_key}
    row = upsert(connection, notes).values(player_id=player_id, kind=note.kind.value, **values)
    key = ["player_id", "kind"]
    if former_key:  # They know only the name that they had before the first renaming.
        connection.execute(row.on_conflict_do_nothing(index_elements=key))
    else:
        connection.execute(row.on_conflict_do_update(index_elements=key, set_=values))


def list_notes(connection: Connection, player_id: str, now: int) -> list[Note]:
    standing = or_(notes.c.until_ms.is_(None), notes.c.until_ms > now)
    query = select(notes).filter_by(player_id=player_id).where(standing).order_by(notes.c.kind)
    return [Note(NoteKind(row.kind), row.detail, row.until_ms) for row in connection.execute(query)]


def drop_notes(connection: Connection, player_id: str, *kinds: NoteKind) -> None:
    connection.execute(delete(notes).filter_by(player_id=player_id).where(notes.c.kind.in_(kinds)))


def dismiss_notes(connection: Connection, player_id: str) -> None:
    """A ban's stays, since it holds the reason."""
    drop_notes(connection, player_id, *(set(NoteKind) - {NoteKind.BANNED}))


def find_account_to_sign_in(connection: Connection, name: str) -> Account | None:
    """A renamed account also answers to its old name, until its owner has read of the new one."""
    if account := find_account(connection, name):
        return account
    renamed = select(players.c.name).join(notes).where(notes.c.former_key == name_key(name))
    new_name = connection.scalar(renamed.where(players.c.name_key.is_not(None)))
    return find_account(connection, new_name) if new_name else None
