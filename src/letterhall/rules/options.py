"""A table's options."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from letterhall.rules.actions import Json
from letterhall.rules.refusals import BadRequest
from letterhall.rules.squares import Rows
from letterhall.sentences import any_of, say

# What a challenge that fails gives the word's player.
CHALLENGE_BONUSES = {"five_point": 5, "ten_point": 10}
_MODES_OF_ANY_GAME = ("off", "strict", "friendly", "single")
CHALLENGE_MODES = (*_MODES_OF_ANY_GAME, *CHALLENGE_BONUSES)
SHORTEST_CLOCK_SECONDS = 5
LONGEST_CLOCK_SECONDS = 7 * 24 * 3600
LONGEST_OVERTIME_SECONDS = 3600
LONGEST_LIST_NAME = 64


@dataclass(frozen=True, slots=True)
class Bank:
    """One store of time for the whole game, topped up after each move."""

    bank_seconds: int
    increment_seconds: int = 0
    # How far below zero the bank may run, at a cost in points.
    overtime_seconds: int = 0


@dataclass(frozen=True, slots=True)
class TurnLimit:
    turn_seconds: int


Clock = Bank | TurnLimit


@dataclass(frozen=True, slots=True)
class Options:
    """Made by `parse_options`, which fills in the defaults of the game in question."""

    words: str = "standard"
    challenge: str = "off"
    rated: bool = False
    listed: bool = False
    clock: Clock | None = None
    board: str | Rows | None = None
    letters: str | None = None
    repeats: str | None = None
    rounds: int | None = None
    # The second of two Letterpress players may take over the first word.
    fair_start: bool = False

    def to_json(self) -> Json:
        data: Json = {name: getattr(self, name) for name in self.__slots__}
        if self.clock:
            data["clock"] = {name: getattr(self.clock, name) for name in self.clock.__slots__}
            if data["clock"].get("overtime_seconds") == 0:
                del data["clock"]["overtime_seconds"]
        if not self.fair_start:
            del data["fair_start"]
        if isinstance(self.board, tuple):
            data["board"] = list(self.board)
        return data

    @classmethod
    def from_json(cls, data: Json) -> "Options":
        """Read back what `to_json` wrote. Nothing is checked, so tighter limits spare old games."""
        fields = dict(data)
        if clock := data.get("clock"):
            fields["clock"] = TurnLimit(**clock) if "turn_seconds" in clock else Bank(**clock)
        if isinstance(data.get("board"), list):
            fields["board"] = tuple(data["board"])
        return cls(**fields)


def common_options(given: Mapping[str, object], *, has_points: bool = False) -> Json:
    """The options that every game has, checked. Some choices need a game that `has_points`."""
    words = given.get("words", "standard")
    if not isinstance(words, str) or not 0 < len(words) <= LONGEST_LIST_NAME:
        raise BadRequest(say("`words` must be the name of a word list."))
    challenge = one_of(given, "challenge", CHALLENGE_MODES if has_points else _MODES_OF_ANY_GAME)
    rated = flag(given, "rated")
    if rated and challenge == "friendly":
        raise BadRequest(say("A table with friendly challenges cannot be rated."))
    clock = _clock(given["clock"]) if "clock" in given else None
    if isinstance(clock, Bank) and clock.overtime_seconds and not has_points:
        raise BadRequest(say("Only a crossword can have overtime."))
    return {
        "words": words,
        "challenge": challenge,
        "rated": rated,
        "listed": flag(given, "listed"),
        "clock": clock,
    }


def one_of(given: Mapping[str, object], key: str, choices: Collection[str]) -> str:
    """The choice given under `key`; by default the first."""
    value = given.get(key, next(iter(choices)))
    if not isinstance(value, str) or value not in choices:
        raise BadRequest(say("`{key}` must be {choices}.", key=key, choices=any_of(list(choices))))
    return value


def whole_number(value: object, key: str, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise BadRequest(
            say(
                "`{key}` must be a whole number from {least} to {most}.",
                key=key,
                least=least,
                most=most,
            )
        )
    return value


def flag(given: Mapping[str, object], key: str) -> bool:
    value = given.get(key, False)
    if not isinstance(value, bool):
        raise BadRequest(say("`{key}` must be true or false.", key=key))
    return value


def _clock(data: object) -> Clock:
    given = {k: v for k, v in data.items() if v is not None} if isinstance(data, Mapping) else {}

    def seconds(key: str, least: int, most: int = LONGEST_CLOCK_SECONDS) -> int:
        return whole_number(given.get(key, 0), key, least, most)

    if given.keys() == {"turn_seconds"}:
        return TurnLimit(seconds("turn_seconds", SHORTEST_CLOCK_SECONDS))
    if given.keys() - {"increment_seconds", "overtime_seconds"} == {"bank_seconds"}:
        return Bank(
            seconds("bank_seconds", SHORTEST_CLOCK_SECONDS),
            seconds("increment_seconds", 0),
            seconds("overtime_seconds", 0, LONGEST_OVERTIME_SECONDS),
        )
    raise BadRequest(
        say("`clock` must hold either `bank_seconds` and `increment_seconds`, or `turn_seconds`.")
    )
