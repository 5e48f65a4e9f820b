"""A play as GCG writes it: 8D WINDY runs across from D8, and D8 WINDY down.

A lower-case letter is a blank, and a dot is a tile that was on the board already.
"""

import re
from collections.abc import Iterator

from letterhall.rules import BadPlacement, Pass, PlacedTile, Play, Rows, Square, Swap
from letterhall.rules.crossword import SIZE, lay

EMPTY = "."
COORDINATES = re.compile(r"[A-Za-z][0-9]{1,2}|[0-9]{1,2}[A-Za-z]")


def move_text(board: Rows, move: Play | Swap | Pass, *, spelled_out: bool = False) -> str:
    """A move on this board. `spelled_out` shows old tiles in brackets, for people to read."""
    if not isinstance(move, Play):
        return f"-{''.join(sorted(move.letters))}" if isinstance(move, Swap) else "-"
    after, first = lay(board, move.tiles), min(tile.at for tile in move.tiles)
    runs = [_run_through(after, first, across=across) for across in (True, False)]
    if len(move.tiles) == 1:
        run = max(runs, key=len)
    else:
        run = runs[0] if move.tiles[0].at.row == move.tiles[1].at.row else runs[1]
    new = {tile.at: tile.on_board for tile in move.tiles}
    word = "".join(
        new.get(at, f"({board[at.row][at.column]})" if spelled_out else EMPTY) for at in run
    )
    name = str(run[0])
    coordinates = name[1:] + name[0] if run[0].row == run[1].row else name
    return f"{coordinates} {word.replace(')(', '')}"


def new_tiles(board: Rows, coordinates: str, word: str) -> tuple[PlacedTile, ...]:
    """The tiles that a word adds. Old tiles may be dots, spelled out or in brackets."""
    across = coordinates[0].isdigit()
    start = Square.parse(coordinates[-1] + coordinates[:-1] if across else coordinates)
    letters = re.sub(r"[()]", "", word)
    tiles = []
    for letter, at in zip(letters, _squares_from(start, across=across), strict=False):
        if not _on_board(at):
            raise BadPlacement(f"It runs off the board at {at}.")
        old = board[at.row][at.column]
        if old == EMPTY and letter == EMPTY:
            raise BadPlacement(f"It plays through {at}, which is empty.")
        if old == EMPTY:
            tiles.append(PlacedTile(at, letter.upper(), blank=letter.islower()))
        elif letter.upper() not in (EMPTY, old.upper()):
            raise BadPlacement(f"It needs {letter.upper()} on {at}, which holds {old.upper()}.")
    return tuple(tiles)


def _run_through(board: Rows, square: Square, *, across: bool) -> list[Square]:
    edge = Square(square.row, 0) if across else Square(0, square.column)
    run: list[Square] = []
    for at in _squares_from(edge, across=across):
        if _on_board(at) and board[at.row][at.column] != EMPTY:
            run.append(at)
        elif square in run:
            break
        else:
            run = []
    return run


def _squares_from(start: Square, *, across: bool) -> Iterator[Square]:
    """Far enough to step off the board."""
    for step in range(SIZE + 1):
        yield Square(start.row + step * (not across), start.column + step * across)


def _on_board(square: Square) -> bool:
    return 0 <= square.row < SIZE and 0 <= square.column < SIZE
