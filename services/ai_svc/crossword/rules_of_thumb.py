"""Leave values for tiles that nobody has trained with: keep blanks, variety and balance."""

from collections.abc import Mapping
from statistics import median

from letterhall.rules import BLANK, Alphabet

_ENTRIES_PER_POINT = 16
_BLANK = 22.0
# A letter's price tells how hard it is to use.
_PER_POINT_OF_PRICE = -0.6
_TWO_BLANKS, _TWINS, _TWO_VOWELS, _TWO_CONSONANTS, _ONE_OF_EACH = -8.0, -4.5, -1.8, -1.0, 1.4


def guessed_weights(alphabet: Alphabet, values: Mapping[str, int]) -> list[int]:
    """The start of a strategy's table: the groups of no tile, one tile and two, in its order."""
    tiles, vowels, usual = (
        [BLANK, *sorted(alphabet.letters)],
        alphabet.vowels,
        median(values.values()),
    )

    def pair(first: str, second: str) -> float:
        if first == second:
            return _TWO_BLANKS if first == BLANK else _TWINS
        if first == BLANK or not vowels:
            return 0
        return (_TWO_CONSONANTS, _ONE_OF_EACH, _TWO_VOWELS)[(first in vowels) + (second in vowels)]

    singles = [_BLANK, *(_PER_POINT_OF_PRICE * (values[tile] - usual) for tile in tiles[1:])]
    pairs = [pair(first, second) for n, second in enumerate(tiles) for first in tiles[: n + 1]]
    return [round(points * _ENTRIES_PER_POINT) for points in (0, *singles, *pairs)]
