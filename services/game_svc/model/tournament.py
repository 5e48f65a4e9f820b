"""A tournament: what its director chose, who has entered, and each round's pairings."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from game_svc.model.player import Player
from letterhall.rules import Options, RuleSet

MAX_PLAYERS = 256
# So that all the games of a double round robin fit in one reply.
MAX_PLAYERS_TWICE = 128
CROSSWORD_MARGIN, LETTERPRESS_MARGIN = 50, 5


class Format(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round_robin"
    KNOCKOUT = "knockout"


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"


class Ending(StrEnum):
    COMPLETE = "complete"
    EARLY = "early"
    TOO_FEW = "too_few"
    CANCELLED = "cancelled"


class State(StrEnum):
    ACTIVE = "active"
    WITHDRAWN = "withdrawn"
    REMOVED = "removed"


class Outcome(StrEnum):
    PLAYED = "played"
    RESIGNED = "resigned"
    TIMEOUT = "timeout"
    FORFEIT = "forfeit"
    BYE = "bye"
    ENTERED = "entered"
    CORRECTED = "corrected"
    # These two count for neither player.
    VOID = "void"
    UNPLAYED = "unplayed"


class CorrectionKind(StrEnum):
    REMOVED = "removed"
    EXTENDED = "extended"
    SWAPPED = "swapped"
    ENTERED = "entered"
    CORRECTED = "corrected"
    VOIDED = "voided"
    ENDED = "ended"


@dataclass(frozen=True, slots=True)
class Plan:
    """What the director chose. It never changes."""

    name: str
    rules: RuleSet
    options: Options
    format: Format
    start_seconds: int
    # Of a Swiss, if the director set it.
    rounds: int | None = None
    twice: bool = False
    king_of_the_hill: bool = False
    by_hand: bool = False

    @property
    def margin(self) -> int:
        """What a bye or a forfeit is won by."""
        return LETTERPRESS_MARGIN if self.rules.name == "letterpress" else CROSSWORD_MARGIN

    @property
    def max_players(self) -> int:
        return MAX_PLAYERS_TWICE if self.twice else MAX_PLAYERS


@dataclass(frozen=True, slots=True)
class Entrant:
    # A computer's is made up for the event.
    player: Player
    # It grows with each entry. The start deals the numbers out again, by rating.
    seed: int
    level: str | None = None
    rating: int | None = None
    state: State = State.ACTIVE
    # Banned or deleted. It is read from the player's row, and not stored here.
    is_gone: bool = False

    @property
    def id(self) -> str:
        return self.player.id


class Result(NamedTuple):
    outcome: Outcome
    # An index into the pairing's players. With none, a margin is lost by both.
    winner: int | None = None
    margin: int = 0
    scores: tuple[int, ...] = ()

    @property
    def counts(self) -> bool:
        return self.outcome not in (Outcome.VOID, Outcome.UNPLAYED)

    @property
    def is_draw(self) -> bool:
        return self.counts and self.winner is None and not self.margin


class Pairing(NamedTuple):
    board: int
    # The one who moves first is in front. A bye has one.
    players: tuple[str, ...]
    # It is chosen with the pairing, so that the table can be made only once.
    game_id: str | None = None
    result: Result | None = None
    # The time to press Start. An outage moves both ends.
    start_from_ms: int = 0
    start_by_ms: int = 0
    # Its table is yet to be made, so nobody is shown it.
    needs_table: bool = False


Round = tuple[Pairing, ...]


class Correction(NamedTuple):
    """It holds no name, so it stays true when a player renames or deletes their account."""

    kind: CorrectionKind
    at_ms: int
    round: int
    players: tuple[str, ...] = ()
    seconds: int = 0
    result: Result | None = None
    replaced: Result | None = None


@dataclass(frozen=True)
class Tournament:
    id: str
    plan: Plan
    director: Player
    created_at_ms: int
    starts_at_ms: int | None = None
    series_id: str | None = None
    version: int = 0
    status: Status = Status.WAITING
    # By seed.
    entrants: tuple[Entrant, ...] = ()
    rounds: tuple[Round, ...] = ()
    corrections: tuple[Correction, ...] = ()
    # No round is paired before then.
    pair_from_ms: int = 0
    ending: Ending | None = None
    ended_at_ms: int | None = None
    # As an entrant's `is_gone`.
    director_is_gone: bool = False

    @property
    def field(self) -> list[Entrant]:
        """Those in the standings. One who was removed before the start is kept only to bar them."""
        if self.status is Status.WAITING:
            return [e for e in self.entrants if e.state is State.ACTIVE and not e.is_gone]
        return [entrant for entrant in self.entrants if entrant.seed]

    @property
    def active_ids(self) -> list[str]:
        return [entrant.id for entrant in self.entrants if entrant.state is State.ACTIVE]

    @property
    def latest_round(self) -> Round:
        return self.rounds[-1] if self.rounds else ()

    @property
    def undecided(self) -> Iterator[Pairing]:
        return (pairing for pairing in self.latest_round if pairing.result is None)

    @cached_property
    def entrants_by_id(self) -> dict[str, Entrant]:
        return {entrant.id: entrant for entrant in self.entrants}

    def entrant(self, player_id: str) -> Entrant | None:
        return self.entrants_by_id.get(player_id)

    def with_entrant(self, changed: Entrant) -> "Tournament":
        entrants = (changed if each.id == changed.id else each for each in self.entrants)
        return replace(self, entrants=tuple(entrants))

    def with_round(self, number: int, pairings: Round) -> "Tournament":
        """Rounds count from 1. One past the last adds a round."""
        return replace(self, rounds=(*self.rounds[: number - 1], pairings, *self.rounds[number:]))

    def with_pairing(self, number: int, old: Pairing, new: Pairing) -> "Tournament":
        return self.with_round(
            number, tuple(new if p == old else p for p in self.rounds[number - 1])
        )

    def noting(self, correction: Correction) -> "Tournament":
        return replace(self, corrections=(*self.corrections, correction))
