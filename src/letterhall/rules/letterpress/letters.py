"""The three ways to draw a board's letters: English ones, unless a tile set is given."""

from collections import Counter
from collections.abc import Callable
from random import Random

from letterhall.rules.alphabets import ENGLISH
from letterhall.rules.tile_sets import TileSet

WOODEN_SET = Counter(
    "AAAABBCCDDEEEEFFGGHHIIJJKKLLMMMNNNOOOPPQQRRRSSSTTTUUVVWWXYYZ",
)
TILES_SERVED_BY_ONE_SET = 40
# An operator's alphabet may have too few vowels for a fifth of a board ever to be drawn.
_MAX_TRICKY_DRAWS = 200


def _from_set(tiles: Counter[str], count: int, rng: Random) -> list[str]:
    # The pairs of a short alphabet take more sets to fill a board.
    sets = max(1 if count <= TILES_SERVED_BY_ONE_SET else 2, -(-count // tiles.total()))
    return rng.sample(list(tiles.elements()) * sets, count)


def _wooden_set(tiles: TileSet | None) -> Counter[str]:
    return Counter(tiles.wooden) if tiles else WOODEN_SET


def _wooden(count: int, rng: Random, tiles: TileSet | None = None) -> list[str]:
    return _from_set(_wooden_set(tiles), count, rng)


def _pairs(count: int, rng: Random, tiles: TileSet | None = None) -> list[str]:
    wooden = _wooden_set(tiles)
    return _from_set(wooden & Counter(dict.fromkeys(wooden, 2)), count, rng)


def _tricky(count: int, rng: Random, tiles: TileSet | None = None) -> list[str]:
    alphabet = tiles.alphabet if tiles else ENGLISH
    vowels = alphabet.vowels
    for _ in range(_MAX_TRICKY_DRAWS):
        letters = rng.choices(alphabet.letters, k=count)
        if 5 * sum(letter in vowels for letter in letters) >= count:
            break
    return letters


LETTER_SETS: dict[str, Callable[..., list[str]]] = {
    "wooden": _wooden,
    "pairs": _pairs,
    "tricky": _tricky,
}
