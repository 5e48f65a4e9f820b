"""Each player's missed turns, and when they next come up for practice."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, func, select, update

from game_svc.model.table import Kind
from game_svc.storage.engines import upsert
from game_svc.storage.schema import ShownTo, analyses, players, practice, seats


@dataclass(frozen=True, slots=True)
class MissedTurn:
    player_id: str
    game_id: str
    turn: int


@dataclass(frozen=True, slots=True)
class Pile:
    first: MissedTurn | None
    due: int
    later: int
    solved: int


def add_miss(connection: Connection, miss: MissedTurn, now: int) -> None:
    """One that is already there keeps its state. A deleted account gets none."""
    player = select(players.c.deleted).filter_by(id=miss.player_id).with_for_update(read=True)
    if connection.scalar(player) is False:
        row = upsert(connection, practice).values(**_key(miss), due_at_ms=now)
        connection.execute(row.on_conflict_do_nothing())


def drop_miss(connection: Connection, miss: MissedTurn) -> None:
    unsolved = practice.c.due_at_ms.is_not(None)
    connection.execute(delete(practice).filter_by(**_key(miss)).where(unsolved))


def is_due(connection: Connection, miss: MissedTurn, now: int) -> bool:
    query = select(practice.c.turn).filter_by(**_key(miss)).where(practice.c.due_at_ms <= now)
    return connection.scalar(query) is not None


def set_due(connection: Connection, miss: MissedTurn, at_ms: int | None) -> None:
    """None is for a turn that is solved, which it then stays."""
    unsolved = update(practice).filter_by(**_key(miss)).where(practice.c.due_at_ms.is_not(None))
    connection.execute(unsolved.values(due_at_ms=at_ms))


def load_pile(connection: Connection, player_id: str, now: int) -> Pile:
    own, at = practice.c.player_id == player_id, practice.c.due_at_ms
    count = func.count()
    counts = select(count.filter(at <= now), count.filter(at > now), count.filter(at.is_(None)))
    due, later, solved = connection.execute(counts.where(own)).one()
    longest_due = select(practice).where(own, at <= now).order_by(at, *practice.primary_key)
    row = connection.execute(longest_due.limit(1)).first()
    return Pile(MissedTurn(player_id, row.game_id, row.turn) if row else None, due, later, solved)


def list_unsettled_games(connection: Connection, player_id: str, latest: int) -> list[str]:
    """Of the player's latest games, those whose review is not begun or not yet refined."""
    played = (
        select(seats.c.game_id)
        .filter_by(player_id=player_id, kind=Kind.PERSON.value)
        .where(seats.c.ended_at_ms.is_not(None), seats.c.shown_to >= ShownTo.PLAYER.value)
        .order_by(seats.c.ended_at_ms.desc(), seats.c.game_id.desc())
    )
    ids = connection.scalars(played.limit(latest)).all()
    reviewed = select(analyses.c.game_id).where(analyses.c.game_id.in_(ids))
    whole = reviewed.group_by(analyses.c.game_id).having(
        func.count() == func.count(analyses.c.settled)
    )
    settled = set(connection.scalars(whole))
    return [game_id for game_id in ids if game_id not in settled]


def _key(miss: MissedTurn) -> dict[str, str | int]:
    return {"player_id": miss.player_id, "game_id": miss.game_id, "turn": miss.turn}
