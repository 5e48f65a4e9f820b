"""A game's log. Each event records outcomes, so replaying it asks the rules to decide nothing."""

from dataclasses import dataclass
from enum import StrEnum

from letterhall.rules.actions import Json, Move
from letterhall.rules.options import Options
from letterhall.rules.ruleset import Outcome, Tally


@dataclass(frozen=True, slots=True)
class Began:
    rules: str
    options: Options
    people: tuple[bool, ...]
    deal: Json


@dataclass(frozen=True, slots=True)
class Moved:
    seat: int
    move: Move
    outcome: Outcome


@dataclass(frozen=True, slots=True)
class Challenged:
    """The challenge is upheld if any of the words is invalid."""

    seat: int
    words: tuple[str, ...]
    invalid: tuple[str, ...]
    # The points that its failure gives the word's player.
    bonus: int = 0


@dataclass(frozen=True, slots=True)
class Accepted:
    seat: int


@dataclass(frozen=True, slots=True)
class Departed:
    seat: int
    reason: str  # resign, timeout or absent


@dataclass(frozen=True, slots=True)
class Waited:
    """No player acted: silence accepted a final move, time was given back, or play was stopped."""


class Stop(StrEnum):
    """The endings that come from outside a game. Only the first gives places."""

    STOPPED = "stopped"
    VOIDED = "voided"
    BANNED = "banned"


Turn = Moved | Challenged | Departed
Fact = Began | Turn | Accepted | Waited


@dataclass(frozen=True, slots=True)
class OpenChallenge:
    """The last move, while it can be challenged."""

    seat: int
    undecided: tuple[int, ...]
    # The mover's time as it would stand if the move were withdrawn.
    mover_clock_ms: int | None = None
    held_until_ms: int | None = None
    # Set only for a move that would end the game.
    accepted_at_ms: int | None = None

    @property
    def final(self) -> bool:
        return self.accepted_at_ms is not None


@dataclass(frozen=True, slots=True)
class Flow:
    """Whose turn it is, and all that decides whose turn comes next."""

    to_move: int | None
    tallies: tuple[Tally, ...]
    # Each seat's time at `running_from_ms`, when the clock of `to_move` starts. Empty if untimed.
    clocks_ms: tuple[int, ...]
    running_from_ms: int
    withdrawals: int = 0
    open_challenge: OpenChallenge | None = None


@dataclass(frozen=True, slots=True)
class Result:
    ending: str
    adjustments: tuple[int, ...]
    scores: tuple[int, ...]
    # None for an abandoned game.
    places: tuple[int, ...] | None
    # What overtime took from each score. Empty if it took nothing.
    penalties: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Event:
    at_ms: int
    fact: Fact
    flow: Flow
    result: Result | None = None
