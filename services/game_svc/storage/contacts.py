"""Whom a player has starred or played, and accounts by the start of their names."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    ScalarSelect,
    Text,
    bindparam,
    delete,
    exists,
    func,
    select,
    tuple_,
)

from game_svc.model.player import Player
from game_svc.model.text import name_key
from game_svc.storage.engines import is_postgresql, upsert
from game_svc.storage.players import PLAYER_COLUMNS, hold_players, player_of
from game_svc.storage.presence import find_here
from game_svc.storage.schema import (
    UNCOUNTED,
    AnyRow,
    games,
    opponents,
    players,
    relations,
    seats,
    stars,
)
from letterhall import wire
from letterhall.rules import Options
from letterhall.v1 import players_pb2 as pb

MAX_STARS = 200
MAX_MATCHES = 10
_LAST_CHARACTER = "\U0010ffff"

_VIEWER, _OTHER = bindparam("viewer", type_=Text), players.c.id


def _has_starred(who: ColumnElement[str], whom: ColumnElement[str]) -> ColumnElement[bool]:
    return exists().where(stars.c.player_id == who, stars.c.other_id == whom).correlate(players)


def _has_blocked(who: ColumnElement[str], whom: ColumnElement[str]) -> ColumnElement[bool]:
    pair = (relations.c.player_id == who, relations.c.other_id == whom)
    return exists().where(*pair, relations.c.relation == "blocked").correlate(players)


def _against(column: str) -> ScalarSelect[Any]:
    """Looked up for each player. Given a join, PostgreSQL reads all of the viewer's opponents."""
    pair = (opponents.c.player_id == _VIEWER, opponents.c.other_id == _OTHER)
    return select(opponents.c[column]).where(*pair).correlate(players).scalar_subquery()


_IS_PARTED = _has_blocked(_VIEWER, _OTHER) | _has_blocked(_OTHER, _VIEWER)
# Whoever has blocked the viewer stays in their list, which would otherwise tell them of it.
_IS_LISTED = (~players.c.deleted, ~players.c.banned, ~_has_blocked(_VIEWER, _OTHER))

_STARRED = (
    select(players.c.id)
    .join_from(stars, players, stars.c.other_id == players.c.id)
    .where(stars.c.player_id == _VIEWER)
)
_PLAYED = (
    select(players.c.id)
    .join_from(opponents, players, opponents.c.other_id == players.c.id)
    .where(opponents.c.player_id == _VIEWER, *_IS_LISTED, ~_has_starred(_VIEWER, _OTHER))
    .where(
        tuple_(opponents.c.last_at_ms, opponents.c.other_id)
        < tuple_(bindparam("at", type_=BigInteger), bindparam("id", type_=Text))
    )
    .order_by(opponents.c.last_at_ms.desc(), opponents.c.other_id.desc())
    .limit(bindparam("most"))
)
# `opponents` has this too, but PostgreSQL would walk `opponents_by_recency` to find it.
_ENDED_AT = select(seats.c.ended_at_ms).filter_by(game_id=games.c.id, seat=0).scalar_subquery()
_CONTACTS = (
    select(
        *PLAYER_COLUMNS,
        *(_against(name).label(name) for name in ("wins", "losses", "draws")),
        _ENDED_AT.label("last_at_ms"),
        games.c.id.label("last_game_id"),
        *games.c["rules", "options"],
        _has_starred(_VIEWER, _OTHER).label("starred"),
        _has_starred(_OTHER, _VIEWER).label("starred_back"),
        _IS_PARTED.label("is_parted"),
    )
    .select_from(players)
    .outerjoin(games, games.c.id == _against("last_game_id"))
    .where(_OTHER.in_(bindparam("others", expanding=True)))
)


def list_stars(connection: Connection, player_id: str) -> list[str]:
    return list(connection.scalars(_STARRED.where(~players.c.deleted), {"viewer": player_id}))


def list_starred(connection: Connection, viewer_id: str, now: int) -> list[pb.Contact]:
    ids = connection.scalars(_STARRED.where(*_IS_LISTED), {"viewer": viewer_id}).all()
    contacts = load_contacts(connection, viewer_id, ids, now)
    return sorted(contacts, key=lambda contact: name_key(contact.player.name))


def list_played(
    connection: Connection, viewer_id: str, before: tuple[int, str], most: int, now: int
) -> list[pb.Contact]:
    """Opponents without a star, latest first, from just before a time and player id."""
    page = {"viewer": viewer_id, "at": before[0], "id": before[1], "most": most}
    return load_contacts(connection, viewer_id, connection.scalars(_PLAYED, page).all(), now)


def load_contacts(
    connection: Connection, viewer_id: str, ids: Sequence[str], now: int
) -> list[pb.Contact]:
    rows = connection.execute(_CONTACTS, {"viewer": viewer_id, "others": ids}).all() if ids else []
    seen = [row.player_id for row in rows if _may_see_presence(row)]
    here = find_here(connection, seen, now) if seen else set()
    found = {row.player_id: _contact_of(row, row.player_id in here) for row in rows}
    return [found[player_id] for player_id in ids if player_id in found]


def set_star(connection: Connection, player_id: str, other_id: str, starred: bool) -> bool:
    """False if the player has all the stars that they may. Starring one who is gone conflicts."""
    pair = {"player_id": player_id, "other_id": other_id}
    if not starred:
        connection.execute(delete(stars).filter_by(**pair))
        return True
    hold_players(connection, [player_id, other_id])
    others = _STARRED.where(players.c.id != other_id, *_IS_LISTED).with_only_columns(func.count())
    if has_room := connection.execute(others, {"viewer": player_id}).scalar_one() < MAX_STARS:
        connection.execute(upsert(connection, stars).values(pair).on_conflict_do_nothing())
    return has_room


def has_played(connection: Connection, player_id: str, other_id: str) -> bool:
    """Whether the two have finished a game together, counted yet or not."""
    counted = exists().where(opponents.c.player_id == player_id, opponents.c.other_id == other_id)
    own = select(seats.c.game_id).where(seats.c.player_id == player_id, UNCOUNTED).correlate(None)
    uncounted = exists().where(
        seats.c.game_id.in_(own),
        seats.c.player_id == other_id,
        games.c.id == seats.c.game_id,
        games.c.status == "finished",
    )
    return bool(connection.scalar(select(counted | uncounted)))


def find_accounts(connection: Connection, viewer_id: str, start: str) -> list[Player]:
    """Those whose names begin so, but for the viewer and anyone parted from them by a block."""
    first = name_key(start)
    key = players.c.name_key.collate("C") if is_postgresql(connection) else players.c.name_key
    query = (
        select(*PLAYER_COLUMNS)
        .where(key >= first, key < first + _LAST_CHARACTER)
        .where(_OTHER != _VIEWER, ~players.c.banned, ~_IS_PARTED)
        .order_by(key)
        .limit(MAX_MATCHES)
    )
    return [player_of(row) for row in connection.execute(query, {"viewer": viewer_id})]


def _may_see_presence(row: AnyRow) -> bool:
    """Anyone may star anyone, so a star alone shows nothing."""
    is_known = row.last_game_id is not None or (row.starred and row.starred_back)
    return bool(is_known and not row.is_parted)


def _contact_of(row: AnyRow, here: bool) -> pb.Contact:
    last_game = None
    if row.rules:
        options = wire.options_message(Options.from_json(row.options).to_json())
        last_game = pb.LastGame(
            id=row.last_game_id, rules=row.rules, options=options, ended_at_ms=row.last_at_ms
        )
    return pb.Contact(
        player=player_of(row).to_message(),
        starred=row.starred,
        here=here,
        # The row is the viewer's.
        against_you=pb.HeadToHead(wins=row.losses, losses=row.wins, draws=row.draws),
        last_game=last_game,
    )
