"""Whether the computer challenges a move. It never challenges a good word."""

from collections.abc import Container, Iterable
from random import Random

from letterhall.levels import Level

# How often a level notices a non-word.
VIGILANCE = {
    Level.RELAXED: 0.3,
    Level.NORMAL: 0.7,
    Level.EXPERT: 1,
    Level.MASTER: 1,
    Level.GREEDY: 1,
}


def should_challenge(
    formed: Iterable[str], words: Container[str], level: Level, *, final: bool, rng: Random
) -> bool:
    """`final` is for a move that would end the game, which no level lets through."""
    if all(word in words for word in formed):
        return False
    return final or rng.random() < VIGILANCE[level]
