"""What the computer player of one kind of game offers to the service, `solve` and the arena."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol, Self, TypeVar

from ai_svc.engine.budget import Budget
from ai_svc.words.word_list import EngineWords
from letterhall.levels import Level
from letterhall.rules import Game, Json, Move, Play, RuleSet, Word

POINT_IN_CHANCE = 0.0004
"""A point of lead counts for a little winning chance, so a decided game is still played well."""


class BadPosition(ValueError):
    """A position that no game could reach, or that lacks what the question needs."""


class SeenPosition(Protocol):
    """Only what its mover may see. All else about it is its engine's business."""

    @property
    def rules(self) -> RuleSet: ...

    @property
    def fingerprint(self) -> str:
        """Seeds a turn's luck, so that the same question gets the same answer."""

    @property
    def has_known_odds(self) -> bool:
        """Whether an appraisal's `win_chance` is sound enough to show."""


@dataclass(frozen=True, slots=True)
class Appraisal:
    action: Move
    score: int
    value: float
    """In the unit of the game's scores. Only differences within one position mean anything."""
    win_chance: float
    """The mover's, after this move, against the strongest rival. A tie counts half."""
    words: tuple[str, ...] = ()
    leave: str | None = None
    """The tiles kept, in a game with racks."""
    equity: float | None = None
    """The value without looking ahead, where that differs."""
    final_margin: int | None = None
    """The mover's lead at the end of the game, if the search has seen that far."""
    decided_bonus: float = 0
    """The part of `value` that is no points, but ranks a known result beyond any estimate."""

    @property
    def points(self) -> float:
        return self.value - self.decided_bonus


@dataclass(frozen=True, slots=True)
class Study:
    """What looking ahead found. The fields are those of an `Analysis` message."""

    moves: Sequence[Appraisal]
    played: Appraisal | None
    line: Sequence[Appraisal] = ()
    exact: bool = False
    settled: bool = False
    deals: int = 0


Seen = TypeVar("Seen", bound=SeenPosition)


class Engine(Protocol[Seen]):
    """Bound to one word list and shared between threads. Bad input raises `BadPosition`."""

    review_seconds: float
    """The CPU time that a review gives a turn."""
    blunder_cost: float
    """The loss of `Appraisal.value` that makes a blunder."""
    margins_count: bool
    """Whether winning by less than one could is more than a trifle."""

    @staticmethod
    def read(line: Json, rules: Any) -> Seen:
        """From a JSON line of `solve`."""

    @staticmethod
    def line_of(view: Json) -> Json:
        """The line for the seat `you`."""

    @staticmethod
    def position_in(game: Game) -> Seen: ...

    def warm(self) -> None:
        """Build or load now whatever a first move would have to wait for."""

    def avoiding(self, words: EngineWords) -> Self:
        """For the same list with other offensive words. It shares what those do not change."""

    def is_fair_deal(self, position: Seen) -> bool:
        """Whether a game may begin so, with these words."""

    def choose(self, position: Seen, level: Level, budget: Budget, rng: Random) -> Move:
        """A legal move that forms no offensive word, even if the budget is already spent."""

    def greediest(self, position: Seen, count: int, length: int) -> list[Play] | list[Word]:
        """The plays that gain most at once, best first, offensive ones included.

        Letterpress gives each word once, and only words of `length` letters.
        """

    def count(self, position: Seen) -> dict[str, int]:
        """Totals over all legal moves, for checking against other programs."""

    def endgame(
        self, position: Seen, opponent_rack: str | None, budget: Budget
    ) -> tuple[Move, int, bool]:
        """The best move found, the spread that it leads to, and whether that is proven."""

    def hints(self, position: Seen, count: int, budget: Budget) -> list[Appraisal]:
        """Good moves, best first, each with a different main word."""

    def rate(
        self, position: Seen, played: Move, count: int, budget: Budget
    ) -> tuple[list[Appraisal], Appraisal]:
        """The best moves, and the one that was played, whose words need not exist."""

    def study(self, position: Seen, count: int, budget: Budget, played: Move | None) -> Study:
        """As `rate`, looking as far ahead as the budget allows."""

    @staticmethod
    def with_rival_rack(position: Seen, rack: str) -> Seen:
        """As an endgame, in which the one rival holds these tiles."""

    def seconds_to_refine(self, position: Seen) -> float:
        """The CPU time that a refined review gives this turn."""

    def luck(self, position: Seen, kept: str) -> float | None:
        """In points, of the draw to these kept tiles. None if nothing was drawn."""
