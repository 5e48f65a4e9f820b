"""Pictures of boards. The rules play out each example, so a picture cannot drift from them."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from letterhall.rules import RULE_SETS, Outcome, PlacedTile, Rows, Square, Word
from letterhall.rules.crossword import EMPTY_BOARD, SIZE, CrosswordRules, Scoring, lay
from letterhall.rules.crossword.board import LETTER_BONUS, WORD_BONUS, runs_formed
from letterhall.rules.letterpress import LetterpressPosition

_BONUSES = {".": "square", "d": "dl", "t": "tl", "D": "dw", "T": "tw"}
_TWO_SEATS = (0, 1)
_SHOWCASE_PLAYS = {
    "letterio": ("F8 across HELLO", "J7 down WORD", "H7 down PLAY"),
    "literati": ("F8 across LUCKY", "I6 down JoKER", "G7 down QUIZ"),
    "classic": ("F8 across BINGO", "G6 down TRIO", "J7 down MOVE"),
}


@dataclass(frozen=True, slots=True)
class Cell:
    x: int
    y: int
    # Its CSS classes.
    kind: str
    letter: str = ""
    points: int | None = None
    seat: str | None = None
    # The bonus under a tile that has just been laid.
    bonus: str = ""


@dataclass(frozen=True, slots=True)
class Diagram:
    side: int
    cells: tuple[Cell, ...]
    # What the move that led here came to.
    outcome: Outcome | None = None
    # How each word of a crossword's move adds up, as in "HALL: (4 + 1 + 1 + 1) × 2 = 14".
    sums: tuple[str, ...] = ()


def empty_board(layout: Rows) -> Diagram:
    squares = product(range(SIZE), repeat=2)
    return Diagram(SIZE, tuple(Cell(x, y, _BONUSES[layout[y][x]]) for y, x in squares))


@cache
def showcase(game: str) -> Diagram:
    """The picture that stands for a game."""
    if isinstance(rules := RULE_SETS[game], CrosswordRules):
        return [*_crossword(rules, "E5", *_SHOWCASE_PLAYS[game])][-1]
    board = ("#######", "#WINDY#", "HUSTAGE", "OPRESSI", "CALMYTN", "EVIDORU", "SNAFEBL")
    owners = ("#######", "#00..1#", "000.111", "00.0111", "000.11.", "00.11.1", "0...111")
    return _letterpress(LetterpressPosition(board, owners, (), (0, 0)))


def crossword_lesson(rules: CrosswordRules) -> list[Diagram]:
    return [*_crossword(rules, "F6", "G8 across HALL", "H7 down GAME", "K8 down SPIN")]


def letterpress_lesson() -> list[Diagram]:
    board = ("CARTO", "LENIB", "MSDUK", "POWHY", "GFIVE")
    position = LetterpressPosition(board, (".....",) * 5, (), (0, 0))
    diagrams = [_letterpress(position)]
    for seat, cells in enumerate(("A1 A2 B2 B1 C1", "A1 C1 B1 C2 E3")):
        word = Word(tuple(map(Square.parse, cells.split())))
        outcome = position.judge(seat, word, _TWO_SEATS)
        position = position.after(seat, word, outcome)
        diagrams.append(_letterpress(position, outcome))
    return diagrams


def _crossword(rules: CrosswordRules, corner: str, *plays: str) -> Iterator[Diagram]:
    """Seven squares by seven from `corner`, after each play. Lower case is a blank."""
    side, (top, left) = 7, Square.parse(corner)
    scoring, board = rules.scoring(), EMPTY_BOARD
    for play in plays:
        tiles = _new_tiles(board, play)
        outcome, board = scoring.judge(board, tiles), lay(board, tiles)
        new = {tile.at for tile in tiles}
        cells = (
            _crossword_cell(x, y, Square(top + y, left + x), scoring, board, new)
            for y, x in product(range(side), repeat=2)
        )
        sums = (_sum(run, scoring, board, new) for run in runs_formed(board, sorted(new)))
        yield Diagram(side, tuple(cells), outcome, tuple(sums))


def _sum(run: Sequence[Square], scoring: Scoring, board: Rows, new: Collection[Square]) -> str:
    terms, factors, points = [], [], 0
    for square in run:
        bonus = scoring.layout[square.row][square.column] if square in new else "."
        value, times = scoring.worth(board[square.row][square.column]), LETTER_BONUS.get(bonus)
        terms.append(f"{value}×{times}" if times else str(value))
        points += value * (times or 1)
        factors += [WORD_BONUS[bonus]] if bonus in WORD_BONUS else []
    added = " + ".join(terms)
    working = " × ".join([f"({added})", *map(str, factors)]) if factors else added
    word = "".join(board[row][column] for row, column in run).upper()
    return f"{word}: {working} =\u00a0{points * math.prod(factors)}"


def _new_tiles(board: Rows, play: str) -> Sequence[PlacedTile]:
    start, direction, word = play.split()
    row, column = Square.parse(start)
    down, across = (1, 0) if direction == "down" else (0, 1)
    squares = [Square(row + down * step, column + across * step) for step in range(len(word))]
    return [
        PlacedTile(square, letter.upper(), blank=letter.islower())
        for square, letter in zip(squares, word, strict=True)
        if board[square.row][square.column] == "."
    ]


def _crossword_cell(
    x: int, y: int, square: Square, scoring: Scoring, board: Rows, new: Collection[Square]
) -> Cell:
    mark = board[square.row][square.column]
    if mark == ".":
        return Cell(x, y, _BONUSES[scoring.layout[square.row][square.column]])
    kind = "piece" + " recent" * (square in new) + " wild" * mark.islower()
    bonus = scoring.layout[square.row][square.column]
    shown = _BONUSES[bonus] if square in new and bonus != "." else ""
    return Cell(x, y, kind, mark.upper(), scoring.values.get(mark), bonus=shown)


def _letterpress(position: LetterpressPosition, outcome: Outcome | None = None) -> Diagram:
    def cell(y: int, x: int) -> Cell:
        letter, owner = position.board[y][x], position.owners[y][x]
        if letter == "#":
            return Cell(x, y, "square")
        if owner == ".":
            return Cell(x, y, "square", letter)
        blocked = position.is_blocked(Square(y, x), _TWO_SEATS)
        return Cell(x, y, "blocked" if blocked else "owned", letter, seat=owner)

    side = len(position.board)
    return Diagram(side, tuple(cell(y, x) for y, x in product(range(side), repeat=2)), outcome)
