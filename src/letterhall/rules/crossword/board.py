"""Laying tiles on a crossword board: where they may go, the words they form, and the score.

A board is rows of text: "." is empty, upper case a tile, lower case a blank. A layout has "d" and
"t" for double and triple letter, "D" and "T" for double and triple word.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from letterhall.rules.actions import PlacedTile
from letterhall.rules.refusals import BadPlacement
from letterhall.rules.ruleset import Outcome
from letterhall.rules.squares import Rows, Square, mark_at, with_marks
from letterhall.sentences import say

SIZE = 15
RACK_SIZE = 7
EMPTY = "."
EMPTY_BOARD: Rows = (EMPTY * SIZE,) * SIZE
CENTRE = Square(SIZE // 2, SIZE // 2)

_ACROSS, _DOWN = (0, 1), (1, 0)
LETTER_BONUS = {"d": 2, "t": 3}
WORD_BONUS = {"D": 2, "T": 3}

Run = list[Square]


@dataclass(frozen=True, slots=True)
class Scoring:
    layout: Rows
    values: Mapping[str, int]
    bingo: int

    def judge(self, board: Rows, tiles: Sequence[PlacedTile]) -> Outcome:
        """The words that these tiles form, main word first, and their score; or `BadPlacement`."""
        _check_squares(board, tiles)
        after = lay(board, tiles)
        new = {tile.at for tile in tiles}
        runs = runs_formed(after, sorted(new))
        _check_joined(board, new, runs)
        score = sum(self._score_run(after, run, new) for run in runs)
        words = tuple("".join(after[row][column] for row, column in run).upper() for run in runs)
        return Outcome(words, score + (self.bingo if len(tiles) == RACK_SIZE else 0))

    def worth(self, tiles: str) -> int:
        """The face value of some tiles. A blank, on a rack or the board, has none."""
        return sum(self.values.get(tile, 0) for tile in tiles)

    def _score_run(self, board: Rows, run: Run, new: set[Square]) -> int:
        points, multiplier = 0, 1
        for square in run:
            bonus = self.layout[square.row][square.column] if square in new else EMPTY
            points += self.worth(board[square.row][square.column]) * LETTER_BONUS.get(bonus, 1)
            multiplier *= WORD_BONUS.get(bonus, 1)
        return points * multiplier


def lay(board: Rows, tiles: Sequence[PlacedTile]) -> Rows:
    return with_marks(board, {tile.at: tile.on_board for tile in tiles})


def _check_squares(board: Rows, tiles: Sequence[PlacedTile]) -> None:
    if not tiles:
        raise BadPlacement(say("Lay at least one tile."))
    seen = set()
    for tile in tiles:
        mark = mark_at(board, tile.at)
        if mark is None:
            raise BadPlacement(say("{at} is not on the board.", at=str(tile.at)))
        if mark != EMPTY:
            raise BadPlacement(say("{at} already holds a tile.", at=str(tile.at)))
        if tile.at in seen:
            raise BadPlacement(say("Two tiles cannot both go on {at}.", at=str(tile.at)))
        seen.add(tile.at)


def runs_formed(board: Rows, new: Sequence[Square]) -> list[Run]:
    if all(square.row == new[0].row for square in new):
        along, crosswise = _ACROSS, _DOWN
    elif all(square.column == new[0].column for square in new):
        along, crosswise = _DOWN, _ACROSS
    else:
        raise BadPlacement(say("Your tiles must lie in one row or one column."))
    main = _run_through(board, new[0], along)
    if new[-1] not in main:
        raise BadPlacement(say("Your tiles must not leave a gap."))
    runs = [main, *(_run_through(board, square, crosswise) for square in new)]
    return [run for run in runs if len(run) > 1]


def _check_joined(board: Rows, new: set[Square], runs: Sequence[Run]) -> None:
    if board != EMPTY_BOARD:
        if all(square in new for run in runs for square in run):
            raise BadPlacement(say("Your word must touch a tile already on the board."))
    elif CENTRE not in new:
        raise BadPlacement(
            say("The first word must cover the centre square, {centre}.", centre=str(CENTRE))
        )
    elif len(new) < 2:
        raise BadPlacement(say("The first word needs at least two tiles."))


def _run_through(board: Rows, square: Square, step: tuple[int, int]) -> Run:
    def filled(row: int, column: int) -> bool:
        return 0 <= row < SIZE and 0 <= column < SIZE and board[row][column] != EMPTY

    (row, column), (down, right) = square, step
    while filled(row - down, column - right):
        row, column = row - down, column - right
    run = []
    while filled(row, column):
        run.append(Square(row, column))
        row, column = row + down, column + right
    return run
