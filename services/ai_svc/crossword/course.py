"""Which moves race, and on what trials, for each stage of a game.

The fewer tiles are left, the more equity misleads and the more a trial tells, so more moves start
and their trials go further. Each `prior_deals` is a measured ratio: the variance of one trial to
that of what is still unknown about a move.
"""

from typing import NamedTuple

from ai_svc.crossword.position import Position
from ai_svc.kernel import _crossword as kernel

_TO_THE_END = 100


class Leg(NamedTuple):
    runners: int
    first_deals: int
    prior_deals: int
    """What was believed before this leg counts as this many deals."""
    plies: int = _TO_THE_END
    endgame_width: int = 1
    share: float = 1
    """Of the time left."""
    carry: float = 1
    """A board that a move opens stays open, so what short trials find counts this many times."""


class Course(NamedTuple):
    equity_margin: float
    legs: tuple[Leg, ...]

    def starters(self, view: kernel.Position, at_least: int = 1) -> list[kernel.Move]:
        moves = view.best(max(self.legs[0].runners, at_least))
        close = [move for move in moves if move.equity >= moves[0].equity - self.equity_margin]
        return moves[: max(len(close), at_least)]


def course_for(position: Position) -> Course:
    if position.has_one_tile_to_draw:
        # Every deal is tried, so each leg overrules the one before.
        fields = ((100, 1), (12, 3), (4, 9), (2, 27), (2, 81))
        return Course(70, tuple(Leg(size, 0, 0, endgame_width=width) for size, width in fields))
    bag = position.tiles_in_bag
    if bag <= 4:
        return Course(60, (Leg(80, 4, 7, share=0.5), Leg(5, 4, 17, endgame_width=3)))
    if bag <= 7:
        return Course(50, (Leg(60, 6, 12, share=0.7), Leg(3, 6, 60, endgame_width=3)))
    if bag <= 16:
        return Course(35, (Leg(48, 6, 30),))
    return Course(32, (Leg(60, 8, 30, plies=len(position.scores), carry=1.2),))
