"""Keeps the analysis board from answering for a game that is still being played."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from operator import eq

from game_svc.model.errors import forbidden
from game_svc.model.table import Table
from game_svc.storage.database import Database
from game_svc.storage.live_games import find_guarded_games
from game_svc.tables.store import TableStore
from letterhall.rules import Game
from letterhall.rules.crossword import CrosswordPosition
from letterhall.rules.letterpress import LetterpressPosition
from letterhall.sentences import say

Board = Sequence[str]

# Of the fuller board's tiles. A stray tile or two must not be a way round.
SHARED_TO_MATCH = 0.75
# So that the first call after a restart holds no connection for long.
LOADED_AT_A_TIME = 100


class FairPlay:
    def __init__(self, store: TableStore, database: Database) -> None:
        self._store = store
        self._database = database
        # Each gives boards of today's puzzles.
        self.puzzles: list[Callable[[], Awaitable[Iterable[Board]]]] = []

    async def check(self, game: Game, seat: int, player_id: str | None) -> None:
        asked = Likeness(_board_of(game))
        racks = _racks_of(game, [seat])
        for table in await self._live_tables(player_id):
            if table.game is None or table.is_over:
                continue
            if sum(table.game.people) > 1 and asked.matches(_board_of(table.game)):
                raise forbidden(say("People are playing on this board. Come back when they end."))
            if racks & _racks_of(table.game, table.seats_of(player_id)):
                raise forbidden(say("You hold this rack in a game. Finish that game first."))
        for boards_today in self.puzzles:
            if any(map(asked.matches, await boards_today())):
                raise forbidden(say("This board is in today's puzzle. Come back tomorrow."))

    async def _live_tables(self, player_id: str | None) -> list[Table]:
        """The database says which are live, since another replica may hold them."""
        tables, stale = [], []
        for game_id, version in (await self._database.read(find_guarded_games, player_id)).items():
            table = self._store.remembered(game_id)
            if table and table.version == version:
                tables.append(table)
            else:
                stale.append(game_id)
        for first in range(0, len(stale), LOADED_AT_A_TIME):
            tables += await self._store.load_many(stale[first : first + LOADED_AT_A_TIME])
        return tables


class Likeness:
    """Tells a board's near copies: with blanks for letters, turned on the diagonal, or a few
    tiles apart. On a board with no empty square, the same letters in any order are a copy too.
    """

    def __init__(self, board: Board) -> None:
        self._marks = _flat(board)
        self._tiles = _count_tiles(self._marks)
        turned = _flat(["".join(column) for column in zip(*board, strict=True)])
        # Squares without a tile are made to equal nothing.
        self._readings = [
            marks.replace(".", " ").replace("#", " ") for marks in (self._marks, turned)
        ]

    def matches(self, board: Board) -> bool:
        """An empty board is every game's, and matches none."""
        marks = _flat(board)
        fewer, more = sorted((self._tiles, _count_tiles(marks)))
        needed = SHARED_TO_MATCH * more
        if not fewer or fewer < needed:
            return False
        if "." not in marks and sorted(marks) == sorted(self._marks):
            return True
        return len(marks) == len(self._marks) and any(
            sum(map(eq, reading, marks)) >= needed for reading in self._readings
        )


def _flat(board: Board) -> str:
    return "".join(board).upper()


def _count_tiles(marks: str) -> int:
    return len(marks) - marks.count(".") - marks.count("#")


def _board_of(game: Game) -> Board:
    assert isinstance(game.position, CrosswordPosition | LetterpressPosition)
    return game.position.board


def _racks_of(game: Game, seats: Iterable[int]) -> set[str]:
    if not isinstance(game.position, CrosswordPosition):
        return set()
    return {"".join(sorted(game.position.racks[seat])) for seat in seats if seat in game.active}
