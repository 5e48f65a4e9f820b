"""Whom a story is told to, and what it calls the players."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from letterhall.levels import STEPS, Level
from letterhall.sentences import isolated, say

_LEVELS = {
    "relaxed": say("relaxed"),
    "normal": say("normal"),
    "expert": say("expert"),
    "master": say("master"),
    "greedy": say("greedy"),
    "matched": say("matched"),
    **{Level.at(step).value: say("step {step}", step=step) for step in STEPS},
}


class Viewer(NamedTuple):
    # From `seat_names`.
    names: Sequence[str]
    # The seats that they play: none for a watcher, several on a shared device.
    seats: Sequence[int] = ()

    def is_you(self, seat: int | None) -> bool:
        """On a shared device nobody is "you"."""
        return len(self.seats) == 1 and self.seats[0] == seat


@lru_cache(maxsize=4096)
def seat_names(*seats: tuple[str | None, str | None]) -> tuple[str, ...]:
    """Each seat is given as its player's name, if it has one, and its computer's level."""
    levels = [level for _, level in seats]

    def name_of(seat: int, name: str | None, level: str | None) -> str:
        if level is None:
            return isolated(name) if name else say("Player {number}", number=seat + 1)
        if levels.count(level) == 1:
            return say("Computer ({level})", level=_LEVELS.get(level, level))
        number = levels[: seat + 1].count(level)
        return say("Computer {number} ({level})", number=number, level=_LEVELS.get(level, level))

    return tuple(name_of(seat, *player) for seat, player in enumerate(seats))
