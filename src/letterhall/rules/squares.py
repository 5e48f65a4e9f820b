"""Squares, and boards written as rows of text."""

import re
from collections.abc import Mapping
from string import ascii_uppercase
from typing import NamedTuple

from letterhall.rules.refusals import BadRequest
from letterhall.sentences import say

Rows = tuple[str, ...]

_NAME = re.compile(r"([A-Za-z])([0-9]{1,3})")


class Square(NamedTuple):
    """Counted from 0 at the top left, which is named A1."""

    row: int
    column: int

    @classmethod
    def parse(cls, name: object) -> "Square":
        match = _NAME.fullmatch(name) if isinstance(name, str) else None
        if not match:
            raise BadRequest(
                say("A square is named by its column letter and row number, such as H8.")
            )
        return cls(int(match[2]) - 1, ascii_uppercase.index(match[1].upper()))

    def __str__(self) -> str:
        return f"{ascii_uppercase[self.column]}{self.row + 1}"

    def neighbours(self) -> tuple["Square", ...]:
        row, column = self
        return (
            Square(row - 1, column),
            Square(row + 1, column),
            Square(row, column - 1),
            Square(row, column + 1),
        )


def mark_at(rows: Rows, square: Square) -> str | None:
    """The character on a square, or None beyond the edge."""
    row, column = square
    return rows[row][column] if 0 <= row < len(rows) and 0 <= column < len(rows[row]) else None


def with_marks(rows: Rows, marks: Mapping[Square, str]) -> Rows:
    changed = list(rows)
    for (row, column), mark in marks.items():
        changed[row] = changed[row][:column] + mark + changed[row][column + 1 :]
    return tuple(changed)
