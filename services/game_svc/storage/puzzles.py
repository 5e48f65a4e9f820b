"""The puzzles made so far, and the players' attempts at them."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from sqlalchemy import Connection, delete, func, select, update

from game_svc.model.puzzle import Attempt, Puzzle, State
from game_svc.storage.engines import upsert
from game_svc.storage.players import keep_guest, lock_player
from game_svc.storage.schema import AnyRow, players, puzzle_attempts, puzzles
from letterhall.rules import (
    Json,
    Play,
    Rows,
    Word,
    action_to_json,
    event_from_json,
    event_to_json,
    parse_action,
    replay,
)


@dataclass(frozen=True, slots=True)
class Progress:
    """One player's, in the puzzles of one game."""

    # By puzzle, of those asked for.
    attempts: dict[str, Attempt]
    days_solved_in_time: list[int]


def find_puzzle(connection: Connection, puzzle_id: str) -> Puzzle | None:
    row = connection.execute(select(puzzles).filter_by(id=puzzle_id)).first()
    return _puzzle(row) if row else None


def boards_of_day(connection: Connection, day: int) -> list[Rows]:
    return [tuple(rows) for rows in connection.scalars(select(puzzles.c.board).filter_by(day=day))]


def add_puzzle(connection: Connection, puzzle: Puzzle) -> Puzzle:
    """The one that stands, which is the first that any replica stored."""
    row = {"id": puzzle.id, "rules": puzzle.game.rules.name, "words": puzzle.words}
    row_to_add = upsert(connection, puzzles).values(**row, day=puzzle.day, **_content(puzzle))
    connection.execute(row_to_add.on_conflict_do_nothing())
    return _puzzle(connection.execute(select(puzzles).filter_by(id=puzzle.id)).one())


def replace_puzzle(connection: Connection, old: Puzzle, new: Puzzle) -> Puzzle:
    """Results stand, and unfinished attempts begin again."""
    unchanged = update(puzzles).filter_by(id=old.id, board=_content(old)["board"])
    if connection.execute(unchanged.values(_content(new))).rowcount:
        connection.execute(delete(puzzle_attempts).filter_by(puzzle_id=old.id, state=State.OPEN))
    return _puzzle(connection.execute(select(puzzles).filter_by(id=old.id)).one())


def change_attempt(
    connection: Connection,
    puzzle_id: str,
    player_id: str,
    change: Callable[[Attempt], Attempt],
    is_on_its_day: bool,
    now: int,
) -> None:
    # Tries that are sent at once take turns here, so each is counted.
    lock_player(connection, player_id, ~players.c.deleted)
    before = _attempts(connection, player_id, [puzzle_id]).get(puzzle_id, Attempt())
    if (after := change(before)) == before:
        return
    values = {"tries": after.tries, "used": len(after.tries), "state": after.state.value}
    values["in_time"] = is_on_its_day
    row = upsert(connection, puzzle_attempts).values(
        puzzle_id=puzzle_id, player_id=player_id, **values
    )
    connection.execute(
        row.on_conflict_do_update(index_elements=["puzzle_id", "player_id"], set_=values)
    )
    keep_guest(connection, player_id, now)


def load_progress(
    connection: Connection, player_id: str, rules: str, puzzle_ids: Collection[str]
) -> Progress:
    solved = select(puzzles.c.day).filter_by(rules=rules).join(puzzle_attempts)
    days = solved.filter_by(player_id=player_id, state=State.SOLVED, in_time=True)
    return Progress(_attempts(connection, player_id, puzzle_ids), list(connection.scalars(days)))


def count_results(connection: Connection, puzzle_id: str) -> dict[tuple[State, int], int]:
    """How many attempts are in each state, by the tries used."""
    keys = puzzle_attempts.c.state, puzzle_attempts.c.used
    query = select(*keys, func.count()).filter_by(puzzle_id=puzzle_id).group_by(*keys)
    return {(State(state), used): count for state, used, count in connection.execute(query)}


def _attempts(
    connection: Connection, player_id: str, puzzle_ids: Collection[str]
) -> dict[str, Attempt]:
    own = select(puzzle_attempts).filter_by(player_id=player_id)
    rows = connection.execute(own.where(puzzle_attempts.c.puzzle_id.in_(puzzle_ids)))
    return {row.puzzle_id: Attempt(tuple(row.tries), State(row.state)) for row in rows}


def _content(puzzle: Puzzle) -> Json:
    game = puzzle.game
    return {
        "words_hash": puzzle.words_hash,
        "board": game.position.show(game.flow.tallies, game.active)["board"],
        "events": [event_to_json(event) for event in game.events],
        "answer": action_to_json(puzzle.answer),
    }


def _puzzle(row: AnyRow) -> Puzzle:
    answer = parse_action(row.answer)
    assert isinstance(answer, Play | Word)
    game = replay(map(event_from_json, row.events))
    return Puzzle(row.words, row.day, row.words_hash, game, answer)
