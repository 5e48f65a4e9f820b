"""What the computer player of one kind of game offers to the service, `solve` and the arena."""

from random import Random
from typing import Protocol, TypeVar

from ai_svc.budget import Budget
from ai_svc.word_list import WordList
from letterhall.levels import Level
from letterhall.rules import Action

Position_contra = TypeVar("Position_contra", contravariant=True)


class BadPosition(ValueError):
    """A position that no game could reach, or that lacks what the question needs."""


class Engine(Protocol[Position_contra]):
    """Bound to one word list and shared between threads.

    A position holds only what its mover may see, and raises `BadPosition` if it is malformed.
    """

    def __init__(self, words: WordList) -> None: ...

    def warm(self) -> None:
        """Build or load now whatever a first move would have to wait for."""

    def choose(
        self, position: Position_contra, level: Level, budget: Budget, rng: Random
    ) -> Action:
        """A legal action that forms no offensive word, even if the budget is already spent."""

    def count(self, position: Position_contra) -> dict[str, int]:
        """Totals over all legal moves, for checking against other programs."""
