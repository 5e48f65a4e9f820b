"""What a match is, and what is kept of each of its games."""

import hashlib
import shlex
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from letterhall.levels import Level
from letterhall.rules import Json, Options, RuleSet
from letterhall.rules.crossword import CrosswordRules

COMMAND_MARK = "cmd:"


class ArenaError(Exception):
    """A match cannot be played or go on. The message is one line."""


@dataclass(frozen=True, slots=True)
class Contestant:
    name: str
    level: Level
    command: tuple[str, ...] = ()
    """Of an outside engine, which is asked for `level`."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `LEVEL`, `cmd:COMMAND` or `LEVEL:cmd:COMMAND`."""
        before, is_outside, command = text.partition(COMMAND_MARK)
        try:
            level = (before.removesuffix(":") or Level.MASTER) if is_outside else text
            player = cls(text, Level(level.lower()), tuple(shlex.split(command)))
        except ValueError:
            player = None
        if player is None or (is_outside and not player.command):
            levels = ", ".join(Level)
            raise ArenaError(f"{text!r} is no player. Give one of {levels}, or cmd:COMMAND.")
        return player


@dataclass(frozen=True)
class Match:
    """Games come in sets: one deal, played with the seats rotated each way that differs."""

    players: tuple[Contestant, ...]
    rules: RuleSet
    options: Options
    ms: int
    seed: int

    @cached_property
    def rotations(self) -> list[tuple[Contestant, ...]]:
        players = self.players
        return list(dict.fromkeys(players[n:] + players[:n] for n in range(len(players))))

    def set_of(self, number: int) -> int:
        return number // len(self.rotations)

    def seating(self, number: int) -> tuple[Contestant, ...]:
        return self.rotations[number % len(self.rotations)]

    def whole_sets(self, games: int) -> int:
        """The number of games, rounded up."""
        return games + -games % len(self.rotations)

    def to_json(self, words_hash: str) -> Json:
        """All that must be the same for a match to be resumed."""
        options = self.options.to_json()
        keys = "board", "letters", "repeats", "rounds", "fair_start"
        own = {key: options[key] for key in keys if options.get(key)}
        data = {"players": [p.name for p in self.players], "game": self.rules.name, **own}
        if isinstance(rules := self.rules, CrosswordRules):
            facts = rules.scoring(self.options.board).layout, rules.values, rules.bingo, rules.tiles
            data["rules"] = hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
        return data | {"ms": self.ms, "seed": self.seed, "words": words_hash}


@dataclass(frozen=True, slots=True)
class Scoresheet:
    """One game. Its lists run over the seats, in playing order."""

    number: int
    ending: str
    places: list[int]
    scores: list[int]
    points: list[int]
    """Scored in play, before any racks were settled. In Letterpress, tiles taken."""
    turns: list[int]
    seconds: list[float]
    """CPU time, or the wall time that an outside engine took."""
    text: str
    """The game, to be read."""


def shortened(name: str, most: int) -> str:
    """Keeps both ends, since two commands often differ only in their last argument."""
    head = most // 2
    return name if len(name) <= most else f"{name[:head]}~{name[head + 1 - most :]}"
