"""A day's puzzle, and one player's attempt at it. Days are counted from 1970, in UTC."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import StrEnum
from itertools import groupby
from typing import Self

from letterhall.rules import Game, Json, Play, Word

MAX_TRIES = 4
_DAY_ZERO = date(1970, 1, 1)


class State(StrEnum):
    OPEN = "open"
    SOLVED = "solved"
    FAILED = "failed"


def day_name(day: int) -> str:
    return (_DAY_ZERO + timedelta(day)).isoformat()


def day_named(name: str) -> int:
    return (date.fromisoformat(name) - _DAY_ZERO).days


def puzzle_id(rules: str, words: str, day: int) -> str:
    return f"{rules}.{words}.{day_name(day)}"


@dataclass(frozen=True, slots=True)
class Puzzle:
    words: str
    day: int
    words_hash: str
    # Up to the turn that is to be found.
    game: Game
    answer: Play | Word

    @property
    def id(self) -> str:
        return puzzle_id(self.game.rules.name, self.words, self.day)


@dataclass(frozen=True, slots=True)
class Attempt:
    # Each as the API shows it.
    tries: tuple[Json, ...] = ()
    state: State = State.OPEN

    def after(self, tried: Json, target: int) -> Self:
        """A repeat costs nothing, so a request whose reply was lost can be sent again."""
        if self.state is not State.OPEN or tried in self.tries:
            return self
        tries = (*self.tries, tried)
        if tried["points"] >= target:
            return replace(self, tries=tries, state=State.SOLVED)
        state = State.FAILED if len(tries) >= MAX_TRIES else State.OPEN
        return replace(self, tries=tries, state=state)

    def given_up(self) -> Self:
        return replace(self, state=State.FAILED) if self.state is State.OPEN else self


def streaks(days: Collection[int], today: int) -> tuple[int, int]:
    """The run of these days that is still alive, and the longest. Today's may be yet to come."""
    numbered = enumerate(sorted(set(days)))
    runs = [[day for _, day in run] for _, run in groupby(numbered, lambda n: n[1] - n[0])]
    is_alive = bool(runs) and runs[-1][-1] >= today - 1
    return len(runs[-1]) if is_alive else 0, max(map(len, runs), default=0)
