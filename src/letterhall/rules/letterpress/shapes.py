"""The shapes of a Letterpress board: rows of "." for a tile and "#" for none."""

import re

from letterhall.rules.refusals import BadRequest
from letterhall.rules.squares import Rows, Square
from letterhall.sentences import say

HOLE = "#"
LONGEST_SIDE = 9
FEWEST_TILES = 9
MAX_TILES = 64

SHAPES: dict[str, Rows] = {
    "square": ("." * 5,) * 5,
    "large": ("." * 6,) * 6,
    "huge": ("." * 7,) * 7,
    "plus": ("##...##",) * 2 + (".......",) * 3 + ("##...##",) * 2,
}


def cells_of(rows: Rows) -> list[Square]:
    return [
        Square(row, column)
        for row, marks in enumerate(rows)
        for column, mark in enumerate(marks)
        if mark != HOLE
    ]


def parse_shape(rows: list[object]) -> Rows:
    """Check a shape that a host drew."""
    if len(rows) > LONGEST_SIDE or any(isinstance(r, str) and len(r) > LONGEST_SIDE for r in rows):
        raise BadRequest(
            say(
                "A drawn board must fit within {longest_side} by {longest_side}.",
                longest_side=LONGEST_SIDE,
            )
        )
    shape = tuple(row for row in rows if isinstance(row, str) and re.fullmatch("[.#]+", row))
    if len(shape) != len(rows) or len(set(map(len, shape))) > 1:
        raise BadRequest(
            say("A drawn board is rows of equal length, with . for a tile and # for none.")
        )
    cells = set(cells_of(shape))
    if not FEWEST_TILES <= len(cells) <= MAX_TILES:
        raise BadRequest(
            say(
                "A drawn board needs {fewest_tiles} to {max_tiles} tiles, and this has {tiles}.",
                fewest_tiles=FEWEST_TILES,
                max_tiles=MAX_TILES,
                tiles=len(cells),
            )
        )
    if not _connected(cells):
        raise BadRequest(say("The tiles of a drawn board must all join up, side to side."))
    return shape


def _connected(cells: set[Square]) -> bool:
    unreached = set(cells)
    frontier = [unreached.pop()]
    while frontier:
        reached = unreached.intersection(frontier.pop().neighbours())
        unreached -= reached
        frontier.extend(reached)
    return not unreached
