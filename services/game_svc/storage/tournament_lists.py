"""Lists of tournaments, and what a tournament needs to know of its tables and players."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select, union

from game_svc.model.table import Kind
from game_svc.model.tournament import Ending, Entrant, State, Status, Tournament
from game_svc.storage.schema import entrants, games, ratings, seats, tournaments
from game_svc.storage.tournaments import (
    ENTRANT_ROWS,
    TOURNAMENT_ROWS,
    entrant_of,
    load_tournament,
    tournament_of,
)

LIST_SIZE = 50
_IS_UNFINISHED = tournaments.c.status.in_([Status.WAITING.value, Status.PLAYING.value])
_ORDERS = {
    Status.PLAYING: (tournaments.c.starts_at_ms.desc(),),
    Status.WAITING: (tournaments.c.starts_at_ms.nulls_last(), tournaments.c.created_at_ms.desc()),
    Status.FINISHED: (tournaments.c.ended_at_ms.desc(),),
}


class Board(NamedTuple):
    """A table at a glance."""

    status: str
    scores: tuple[int, ...]
    ready: tuple[bool, ...]
    start_by_ms: int

    @property
    def is_over(self) -> bool:
        return self.status not in ("waiting", "playing")


@dataclass(frozen=True, slots=True)
class Scene:
    tournament: Tournament
    # By game id, for the pairings that have a table and no result.
    boards: dict[str, Board]
    # Tables that wait though their pairing has been changed or decided.
    strays: list[str]

    @property
    def begun(self) -> set[str]:
        return {game_id for game_id, board in self.boards.items() if board.status != "waiting"}


class Winner(NamedTuple):
    entrant: Entrant
    wins: float
    spread: int


class Summary(NamedTuple):
    # Without entrants or rounds.
    tournament: Tournament
    round: int
    player_count: int
    winners: list[Winner]


def load_scene(
    connection: Connection, tournament_id: str, known: Tournament | None
) -> Scene | None:
    # A pairing is stored before its table, so in this order no new table is taken for a stray.
    own = select(games.c.id).filter_by(status="waiting", tournament_id=tournament_id)
    waiting = connection.scalars(own).all()
    if (tournament := load_tournament(connection, tournament_id, known)) is None:
        return None
    wanted = {pairing.game_id for pairing in tournament.undecided if pairing.game_id}
    strays = [game_id for game_id in waiting if game_id not in wanted]
    return Scene(tournament, _load_boards(connection, wanted) if wanted else {}, strays)


def find_ratings(connection: Connection, rules: str, player_ids: Collection[str]) -> dict[str, int]:
    own = select(ratings.c.player_id, ratings.c.rating).filter_by(rules=rules)
    rows = connection.execute(own.where(ratings.c.player_id.in_(player_ids)))
    return {player_id: round(rating) for player_id, rating in rows}


def list_listed(connection: Connection) -> list[Summary]:
    is_on = tournaments.c.ending.is_distinct_from(Ending.CANCELLED.value)
    return _summaries(connection, tournaments.c.listed & is_on)


def list_own(connection: Connection, player_id: str) -> list[Summary]:
    directed = select(tournaments.c.id).filter_by(director_id=player_id)
    entered = select(entrants.c.tournament_id).where(
        entrants.c.id == player_id, entrants.c.state != State.REMOVED.value
    )
    return _summaries(connection, tournaments.c.id.in_(union(directed.correlate(None), entered)))


def list_unfinished_of(connection: Connection, player_id: str) -> list[str]:
    """Those that the player directs or has entered."""
    entered = select(entrants.c.tournament_id).filter_by(id=player_id)
    is_own = (tournaments.c.director_id == player_id) | tournaments.c.id.in_(entered)
    return list(connection.scalars(select(tournaments.c.id).where(_IS_UNFINISHED, is_own)))


def list_playing(connection: Connection) -> list[str]:
    return list(connection.scalars(select(tournaments.c.id).filter_by(status=Status.PLAYING.value)))


def count_directed(connection: Connection, director_id: str) -> int:
    """Those that have not finished."""
    own = select(func.count()).where(tournaments.c.director_id == director_id, _IS_UNFINISHED)
    return connection.scalar(own) or 0


def _load_boards(connection: Connection, game_ids: Collection[str]) -> dict[str, Board]:
    query = (
        select(*games.c["id", "status", "standing", "fixture"], seats.c.ready, seats.c.kind)
        .join_from(games, seats)
        .where(games.c.id.in_(game_ids))
        .order_by(games.c.id, seats.c.seat)
    )
    boards = {}
    for game_id, group in groupby(connection.execute(query).all(), lambda row: row.id):
        rows = list(group)
        scores = tuple(rows[0].standing["scores"]) if rows[0].standing else ()
        ready = tuple(row.ready or row.kind == Kind.COMPUTER for row in rows)
        _name, _round, start_by_ms = rows[0].fixture
        boards[game_id] = Board(rows[0].status, scores, ready, start_by_ms)
    return boards


def _summaries(connection: Connection, chosen: ColumnElement[bool]) -> list[Summary]:
    rows = {}
    for status, order in _ORDERS.items():
        query = TOURNAMENT_ROWS.where(chosen, tournaments.c.status == status.value)
        for row in connection.execute(query.order_by(*order, tournaments.c.id).limit(LIST_SIZE)):
            rows[row.id] = row
    winners = defaultdict(list)
    first = ENTRANT_ROWS.where(entrants.c.tournament_id.in_(rows), entrants.c.place == 1)
    for row in connection.execute(first):
        winners[row.tournament_id].append(Winner(entrant_of(row), row.wins, row.spread))
    return [
        Summary(tournament_of(row), row.round, row.player_count, winners[row.id])
        for row in rows.values()
    ]
