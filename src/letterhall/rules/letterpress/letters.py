"""The three ways to draw a board's letters."""

from collections import Counter
from collections.abc import Callable
from random import Random
from string import ascii_uppercase

WOODEN_SET = Counter(
    "AAAABBCCDDEEEEFFGGHHIIJJKKLLMMMNNNOOOPPQQRRRSSSTTTUUVVWWXYYZ",
)
TILES_SERVED_BY_ONE_SET = 40
VOWELS = "AEIOU"


def _from_set(tiles: Counter[str], count: int, rng: Random) -> list[str]:
    sets = 1 if count <= TILES_SERVED_BY_ONE_SET else 2
    return rng.sample(list(tiles.elements()) * sets, count)


def _wooden(count: int, rng: Random) -> list[str]:
    return _from_set(WOODEN_SET, count, rng)


def _pairs(count: int, rng: Random) -> list[str]:
    return _from_set(WOODEN_SET & Counter(ascii_uppercase * 2), count, rng)


def _tricky(count: int, rng: Random) -> list[str]:
    while True:
        letters = rng.choices(ascii_uppercase, k=count)
        if 5 * sum(letter in VOWELS for letter in letters) >= count:
            return letters


LETTER_SETS: dict[str, Callable[[int, Random], list[str]]] = {
    "wooden": _wooden,
    "pairs": _pairs,
    "tricky": _tricky,
}
