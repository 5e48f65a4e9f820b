"""Which letters of a board are in some word that the board can spell.

A set of words is one large integer with a bit for each word. The index holds, for each letter
and count, the words with more than that many of the letter. A board then costs 52 operations on
such integers, however few or many words it spells.
"""

from collections.abc import Sequence
from itertools import repeat
from string import ascii_uppercase


class SpellingIndex:
    def __init__(self, words: Sequence[str]) -> None:
        self._with_more_than = {letter: _by_count(words, letter) for letter in ascii_uppercase}

    def unusable_letters(self, tiles: str) -> str:
        """The distinct letters of `tiles` that no word spelled from `tiles` contains."""
        out_of_reach = 0
        for letter, with_more_than in self._with_more_than.items():
            held = tiles.count(letter)
            if held < len(with_more_than):
                out_of_reach |= with_more_than[held]
        return "".join(
            letter
            for letter in sorted(set(tiles))
            if self._with_more_than[letter][0] | out_of_reach == out_of_reach
        )


def _by_count(words: Sequence[str], letter: str) -> list[int]:
    counts = bytes(map(str.count, words, repeat(letter)))
    return [
        int(counts.translate(b"0" * (most + 1) + b"1" * (255 - most)), 2)
        for most in range(max(max(counts), 1))
    ]
