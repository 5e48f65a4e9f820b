"""The links by which a player chooses a new password, after an administrator ended the old one."""

from sqlalchemy import Connection, delete, insert, select

from game_svc.model.player import Player
from game_svc.storage.database import Conflict
from game_svc.storage.players import (
    PLAYER_COLUMNS,
    Account,
    add_session,
    lock_player,
    player_of,
    set_password,
)
from game_svc.storage.schema import players, reset_links

# A link is dead once the password has been set in any way.
_WAITING = (
    select(*PLAYER_COLUMNS)
    .join_from(reset_links, players)
    .where(reset_links.c.seal == players.c.password_hash)
)


def add_reset_link(
    connection: Connection, player_id: str, token_hash: str, unknown_hash: str, expires_at_ms: int
) -> None:
    """`unknown_hash` is of a password that nobody knows."""
    set_password(connection, player_id, unknown_hash)
    connection.execute(delete(reset_links).filter_by(player_id=player_id))
    row = {"player_id": player_id, "token_hash": token_hash, "seal": unknown_hash}
    connection.execute(insert(reset_links), row | {"expires_at_ms": expires_at_ms})


def follow_reset_link(connection: Connection, token_hash: str, now: int) -> Player | None:
    works = (reset_links.c.token_hash == token_hash) & (reset_links.c.expires_at_ms > now)
    row = connection.execute(_WAITING.where(works, ~players.c.banned)).first()
    return player_of(row) if row else None


def use_reset_link(
    connection: Connection, player: Player, token_hash: str, new: tuple[str, str], now: int
) -> None:
    """`new` holds the hashes of the password and of a session. A dead link is a conflict."""
    password_hash, session_hash = new
    lock_player(connection, player.id)
    if follow_reset_link(connection, token_hash, now) is None:
        raise Conflict
    set_password(connection, player.id, password_hash)
    connection.execute(delete(reset_links).filter_by(player_id=player.id))
    add_session(connection, Account(player, password_hash, banned=False), session_hash, now)
