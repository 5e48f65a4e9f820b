"""Players, their sessions, and whom they mute or block."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from sqlalchemy import (
    Connection,
    and_,
    bindparam,
    delete,
    exists,
    func,
    insert,
    literal_column,
    or_,
    select,
    tuple_,
    update,
)

from game_svc.model.clock import DAY
from game_svc.model.errors import forbidden
from game_svc.model.ids import is_id
from game_svc.model.player import Player, Session
from game_svc.model.text import name_key
from game_svc.storage.database import Conflict
from game_svc.storage.engines import is_postgresql, upsert
from game_svc.storage.invites import use_invite
from game_svc.storage.schema import (
    AnyRow,
    admin_log,
    chat,
    games,
    mail_addresses,
    marks,
    notes,
    notice_choices,
    opponents,
    players,
    practice,
    puzzle_attempts,
    rating_history,
    ratings,
    records,
    relations,
    report_lines,
    reports,
    reset_links,
    seats,
    sessions,
    stars,
)
from game_svc.storage.signals import GAME_CHANNEL, signal_player
from letterhall.sentences import say

GUEST_LIFETIME_MS = 30 * DAY
MAX_SIGN_INS = 50
MAX_API_TOKENS = 20
PURGE_BATCH = 200
DELETED_NAME = "Former player"

PLAYER_COLUMNS = (
    players.c.id.label("player_id"),
    players.c.name,
    players.c.name_key.is_not(None).label("registered"),
    players.c.bot,
    players.c.admin,
    players.c.banned,
    players.c.silenced_until_ms,
)


@dataclass(frozen=True, slots=True)
class Account:
    player: Player
    password_hash: str
    banned: bool


@dataclass(frozen=True, slots=True)
class ApiToken:
    token_hash: str
    label: str
    created_at_ms: int

    @property
    def id(self) -> str:
        return self.token_hash[:16]


def player_of(row: AnyRow) -> Player:
    standing = bool(row.admin), row.banned, row.silenced_until_ms
    return Player(row.player_id, row.name, row.registered, row.bot, *standing)


_SILENCED = (relations.c.player_id == players.c.id) & relations.c.relation.in_(
    [literal_column("'muted'"), literal_column("'blocked'")]
)
_SESSIONS = (
    select(sessions.c.token_hash, sessions.c.label, players.c.purge_at_ms, *PLAYER_COLUMNS)
    .add_columns(relations.c.other_id)
    .select_from(sessions.join(players).outerjoin(relations, _SILENCED))
    .where(sessions.c.token_hash.in_(bindparam("token_hashes", expanding=True)))
    .order_by(sessions.c.token_hash)
)


def find_sessions(connection: Connection, token_hashes: Collection[str]) -> dict[str, Session]:
    rows = connection.execute(_SESSIONS, {"token_hashes": list(token_hashes)}).all()
    found = {}
    for token_hash, group in groupby(rows, lambda row: row.token_hash):
        first, *_ = own = list(group)
        muted = frozenset(row.other_id for row in own if row.other_id)
        is_api_token = first.label is not None
        found[token_hash] = Session(
            token_hash, player_of(first), muted, is_api_token, first.purge_at_ms
        )
    return found


def find_player(connection: Connection, player_id: str) -> tuple[Player, int] | None:
    """The player, and when they joined."""
    query = select(*PLAYER_COLUMNS, players.c.joined_at_ms).filter_by(id=player_id, deleted=False)
    row = connection.execute(query).first() if is_id(player_id) else None
    return (player_of(row), row.joined_at_ms) if row else None


def find_players(connection: Connection, player_ids: Collection[str]) -> dict[str, Player]:
    rows = connection.execute(select(*PLAYER_COLUMNS).where(players.c.id.in_(player_ids)))
    return {row.player_id: player_of(row) for row in rows}


def find_gone(connection: Connection, player_ids: Collection[str]) -> set[str]:
    """Those who are banned or have deleted their account."""
    gone = players.c.id.in_(player_ids) & (players.c.banned | players.c.deleted)
    return set(connection.scalars(select(players.c.id).where(gone)))


def hold_players(connection: Connection, player_ids: Collection[str]) -> None:
    """Keep these from being deleted or banned until the commit. If one has been, a conflict."""
    here = players.c.id.in_(player_ids) & ~players.c.banned & ~players.c.deleted
    held = connection.scalars(select(players.c.id).where(here).with_for_update(read=True)).all()
    if len(held) < len(player_ids):
        raise Conflict


def find_account(connection: Connection, name: str) -> Account | None:
    query = select(*PLAYER_COLUMNS, players.c.password_hash)
    row = connection.execute(query.where(players.c.name_key == name_key(name))).first()
    return Account(player_of(row), row.password_hash, row.banned) if row else None


def add_guest(connection: Connection, player: Player, token_hash: str, now: int) -> None:
    row = {"id": player.id, "name": player.name, "bot": False, "banned": False, "deleted": False}
    times = {"joined_at_ms": now, "purge_at_ms": now + GUEST_LIFETIME_MS}
    connection.execute(insert(players), row | times)
    _insert_session(connection, player.id, token_hash, now)


def add_account(
    connection: Connection,
    account: Account,
    is_new: bool,
    token_hash: str,
    now: int,
    invite: str = "",
) -> None:
    """Make an account, or turn a guest into one. A name that is taken is a conflict."""
    player = account.player
    if invite:
        use_invite(connection, invite, now)
    if is_new:
        add_guest(connection, player, token_hash, now)
    else:
        lock_player(connection, player.id)
        end_sessions(connection, player.id)  # Or the guest's token would outlive signing out.
        _insert_session(connection, player.id, token_hash, now)
    named = {"name": player.name, "name_key": name_key(player.name)}
    still_a_guest = players.c.name_key.is_(None)
    values = named | {"password_hash": account.password_hash, "purge_at_ms": None}
    _update(connection, player.id, values, still_a_guest)


def add_session(connection: Connection, account: Account, token_hash: str, now: int) -> None:
    """Sign in, unless the password changed or a ban fell while it was being checked."""
    own = account.player.id
    same = (players.c.password_hash == account.password_hash) & ~players.c.banned
    lock_player(connection, own, same)
    sign_ins = (sessions.c.player_id == own) & sessions.c.label.is_(None)
    newest_first = select(sessions.c.token_hash).where(sign_ins)
    surplus = newest_first.order_by(sessions.c.created_at_ms.desc()).offset(MAX_SIGN_INS - 1)
    connection.execute(delete(sessions).where(sessions.c.token_hash.in_(surplus)))
    _insert_session(connection, own, token_hash, now)


def add_api_token(connection: Connection, asker: Session, token: ApiToken) -> bool:
    """False if the bot has all that it may. A ban or a new password meanwhile is a conflict."""
    own = asker.player.id
    lock_player(connection, own)
    if not find_sessions(connection, [asker.token_hash]):
        raise Conflict
    if has_room := len(list_api_tokens(connection, own)) < MAX_API_TOKENS:
        _insert_session(connection, own, token.token_hash, token.created_at_ms, token.label)
    return has_room


def list_api_tokens(connection: Connection, player_id: str) -> list[ApiToken]:
    query = select(sessions.c.token_hash, sessions.c.label, sessions.c.created_at_ms).where(
        sessions.c.player_id == player_id, sessions.c.label.is_not(None)
    )
    return [ApiToken(*row) for row in connection.execute(query.order_by(sessions.c.created_at_ms))]


def end_session(connection: Connection, player_id: str, token_hash: str) -> None:
    connection.execute(delete(sessions).where(sessions.c.token_hash == token_hash))
    signal_player(connection, player_id)


def end_sessions(connection: Connection, player_id: str, but_for: str = "") -> None:
    """End a player's sign-ins and API tokens."""
    others = (sessions.c.player_id == player_id) & (sessions.c.token_hash != but_for)
    connection.execute(delete(sessions).where(others))
    signal_player(connection, player_id)


def update_player(connection: Connection, player: Player) -> None:
    unchanged_kind = players.c.name_key.is_not(None) == player.registered
    _update(connection, player.id, {"name": player.name, "bot": player.bot}, unchanged_kind)


def set_password(
    connection: Connection, player_id: str, password_hash: str, kept_session: str = ""
) -> None:
    _update(connection, player_id, {"password_hash": password_hash})
    end_sessions(connection, player_id, but_for=kept_session)


def set_banned(connection: Connection, player_id: str, banned: bool) -> None:
    _update(connection, player_id, {"banned": banned})
    if banned:
        end_sessions(connection, player_id)


def set_admin(connection: Connection, player_id: str, admin: bool) -> None:
    """A guest cannot be one: that is a conflict."""
    _update(connection, player_id, {"admin": admin}, players.c.name_key.is_not(None))


def set_silence(connection: Connection, player_id: str, until_ms: int | None) -> None:
    _update(connection, player_id, {"silenced_until_ms": until_ms})


def rename(connection: Connection, player: Player, name: str) -> None:
    """An account's name that is taken is a conflict."""
    key = name_key(name) if player.registered else None
    unchanged_kind = players.c.name_key.is_not(None) == player.registered
    _update(connection, player.id, {"name": name, "name_key": key}, unchanged_kind)


_ADMINS = select(players.c.id).where(players.c.admin, ~players.c.banned).order_by(players.c.id)


def list_admins(connection: Connection) -> list[str]:
    return list(connection.scalars(_ADMINS))


def lock_admins(connection: Connection) -> list[str]:
    """As `list_admins`, and none can be unmade or banned until this transaction ends."""
    return list(connection.scalars(_ADMINS.with_for_update(key_share=True)))


def keep_an_admin(connection: Connection, leaving_id: str) -> None:
    if lock_admins(connection) == [leaving_id]:
        raise forbidden(say("The hall needs an administrator. Make another one first."))


def erase_player(
    connection: Connection, player_id: str, resigned: Collection[str], now: int
) -> bool:
    """Forget all that is personal. A nameless row stays for as long as others' games need it.

    False, with nothing done, if they are at any unfinished table but those that they resigned.
    """
    lock_player(connection, player_id)
    unfinished = select(seats.c.game_id).filter_by(player_id=player_id, ended_at_ms=None)
    if not set(connection.scalars(unfinished)) <= set(resigned):
        return False
    blank = {"name": DELETED_NAME, "name_key": None, "password_hash": None, "bot": False}
    _update(connection, player_id, blank | {"admin": None, "deleted": True, "purge_at_ms": now})
    connection.execute(update(admin_log).filter_by(player_id=player_id).values(note=""))
    for table in (
        sessions,
        relations,
        chat,
        ratings,
        rating_history,
        notice_choices,
        mail_addresses,
        marks,
        notes,
        practice,
        puzzle_attempts,
        report_lines,
        reset_links,
    ):
        connection.execute(delete(table).where(table.c.player_id == player_id))
    connection.execute(delete(relations).where(relations.c.other_id == player_id))
    either = (reports.c.reporter_id == player_id) | (reports.c.reported_id == player_id)
    connection.execute(delete(reports).where(either))
    _erase_records_and_stars(connection, [player_id])
    return True


def republish_ended(connection: Connection, player_id: str) -> None:
    """Give each of the player's ended games a new version, so that open pages are sent it."""
    own = select(seats.c.game_id).filter_by(player_id=player_id)
    ended = games.c.id.in_(own.where(seats.c.ended_at_ms.is_not(None)))
    statement = update(games).where(ended).values(version=games.c.version + 1)
    signal = func.pg_notify(GAME_CHANNEL, func.concat(games.c.id, " ", games.c.version))
    connection.execute(statement.returning(signal) if is_postgresql(connection) else statement)


def keep_guest(connection: Connection, player_id: str, now: int) -> None:
    guest = (players.c.id == player_id) & players.c.purge_at_ms.is_not(None)
    connection.execute(update(players).where(guest).values(purge_at_ms=now + GUEST_LIFETIME_MS))


def purge_guests(connection: Connection, now: int) -> int:
    """Delete a batch of idle guests, or put off those with games. Returns the batch's size."""
    idle = select(players.c.id).where(players.c.purge_at_ms <= now).limit(PURGE_BATCH)
    batch = connection.scalars(idle.with_for_update(skip_locked=True)).all()
    if batch:
        chosen = players.c.id.in_(batch)
        # A replica of format 1 deletes an account without knowing of these.
        deleted = connection.scalars(select(players.c.id).where(chosen, players.c.deleted)).all()
        if deleted:
            _erase_records_and_stars(connection, deleted)
        has_games = exists().where(seats.c.player_id == players.c.id)
        connection.execute(delete(players).where(chosen, ~has_games))
        later = now + GUEST_LIFETIME_MS
        connection.execute(update(players).where(chosen).values(purge_at_ms=later))
    return len(batch)


def list_relations(connection: Connection, player_id: str) -> list[tuple[Player, str]]:
    query = (
        select(*PLAYER_COLUMNS, relations.c.relation)
        .join_from(relations, players, relations.c.other_id == players.c.id)
        .where(relations.c.player_id == player_id)
        .order_by(players.c.name)
    )
    return [(player_of(row), row.relation) for row in connection.execute(query)]


def set_relation(
    connection: Connection, player_id: str, other_id: str, relation: str | None
) -> None:
    hold_players(connection, [player_id])
    pair = {"player_id": player_id, "other_id": other_id}
    if relation is None:
        connection.execute(delete(relations).filter_by(**pair))
    else:
        values = {"relation": relation}
        row = upsert(connection, relations).values(pair | values)
        connection.execute(row.on_conflict_do_update(index_elements=list(pair), set_=values))
    signal_player(connection, player_id)


def is_blocked(connection: Connection, player_id: str, others: Collection[str]) -> bool:
    """Whether the player has blocked any of the others, or been blocked by one."""
    either_way = or_(
        and_(relations.c.player_id == player_id, relations.c.other_id.in_(others)),
        and_(relations.c.player_id.in_(others), relations.c.other_id == player_id),
    )
    return bool(
        connection.scalar(select(func.count()).where(either_way, relations.c.relation == "blocked"))
    )


def _erase_records_and_stars(connection: Connection, player_ids: Collection[str]) -> None:
    connection.execute(delete(records).where(records.c.player_id.in_(player_ids)))
    for table in (opponents, stars):
        either = table.c.player_id.in_(player_ids) | table.c.other_id.in_(player_ids)
        # Locked in order, since the other of a pair may be leaving too.
        pairs = select(*table.primary_key).where(either).order_by(*table.primary_key)
        locked = pairs.with_for_update().correlate(None)
        connection.execute(delete(table).where(tuple_(*table.primary_key).in_(locked)))


def _insert_session(
    connection: Connection, player_id: str, token_hash: str, now: int, label: str | None = None
) -> None:
    row = {"token_hash": token_hash, "player_id": player_id, "label": label, "created_at_ms": now}
    connection.execute(insert(sessions), row)


def lock_player(connection: Connection, player_id: str, *only_if: Any) -> None:
    """Keep others from changing the player until this transaction ends."""
    row = select(players.c.id).where(players.c.id == player_id, *only_if)
    if connection.scalar(row.with_for_update(key_share=True)) is None:
        raise Conflict


def _update(connection: Connection, player_id: str, values: dict[str, Any], *only_if: Any) -> None:
    statement = update(players).filter_by(id=player_id, deleted=False).where(*only_if)
    if not connection.execute(statement.values(values)).rowcount:
        raise Conflict
    signal_player(connection, player_id)
