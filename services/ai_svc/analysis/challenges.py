"""Whether the computer challenges a move. It never challenges a good word."""

from collections.abc import Container, Iterable
from random import Random

from letterhall.levels import Level

# How often a step notices a non-word. Any other level always does.
_BY_STEP = {1: 0.15, 2: 0.3, 3: 0.45, 4: 0.6, 5: 0.7, 6: 0.8, 7: 0.9, 8: 0.95}
VIGILANCE = {level: _BY_STEP.get(level.step or 0, 1) for level in Level}


def should_challenge(
    formed: Iterable[str], words: Container[str], level: Level, *, final: bool, rng: Random
) -> bool:
    """`final` is for a move that would end the game, which no level lets through."""
    if all(word in words for word in formed):
        return False
    return final or rng.random() < VIGILANCE[level]
