"""Sets of words of one length, each set a large integer with a bit for every word.

One operation on such integers asks a question of all the words at once, in a few microseconds.
So a search costs about the same however many words it finds, and never holds the interpreter long.
"""

import codecs
from bisect import bisect_right
from collections.abc import Iterable, Iterator

WordSet = int

_BITS_OF_A_LETTER = 5
_DIGIT_OF_BIT = [
    bytes(b"01"[code >> bit & 1] for code in range(256)) for bit in range(_BITS_OF_A_LETTER)
]
_ANY_BIT = b"\0" + b"\1" * 255
_BITS_IN = [tuple(bit for bit in range(8) if byte >> bit & 1) for byte in range(256)]


class WordsOfLength:
    def __init__(self, text: str, length: int, letters: str) -> None:
        """`text` is the words in order, with nothing between. They use at most 31 `letters`."""
        self.length = length
        self._text = text
        self._count = len(text) // length
        self.all: WordSet = (1 << self._count) - 1
        self._code_of = {letter: code for code, letter in enumerate(letters, start=1)}
        table = codecs.charmap_build(f"\0{letters}".ljust(256, "\ufffe"))
        codes = codecs.charmap_encode(text, "strict", table)[0]
        # For each place in a word and each bit of a letter's code, the words that have it set.
        self._planes = [
            [int(column.translate(digits), 2) for digits in _DIGIT_OF_BIT]
            for column in (codes[place::length][::-1] for place in range(length))
        ]
        # For each letter, item n is the words with more than n of it, while there are any.
        self.with_more_than = {
            letter: in_more_than(
                (self.with_letter_at(place, letter, self.all) for place in range(length)), length
            )
            for letter in letters
        }

    def with_letter_at(self, place: int, letter: str, among: WordSet) -> WordSet:
        code = self._code_of[letter]
        for bit, plane in enumerate(self._planes[place]):
            among = among & plane if code >> bit & 1 else among ^ (among & plane)
        return among

    def spell(self, found: WordSet, after: str = "") -> Iterator[str]:
        """The words of a set in order, from the first that comes later than `after`."""
        first = bisect_right(range(self._count), after, key=self._word) if after else 0
        found = found >> first if first else found
        bits = found.to_bytes((found.bit_length() + 7) // 8, "little")
        next_with_any, at = bits.translate(_ANY_BIT).find, -1
        text, length = self._text, self.length
        while (at := next_with_any(1, at + 1)) >= 0:
            for bit in _BITS_IN[bits[at]]:
                start = (first + 8 * at + bit) * length
                yield text[start : start + length]

    def _word(self, index: int) -> str:
        return self._text[index * self.length : (index + 1) * self.length]


def in_more_than(sets: Iterable[WordSet], most: int) -> list[WordSet]:
    """Item n, for n below `most`, is the words in more than n of `sets`, while there are any."""
    levels: list[WordSet] = []
    for rising in sets:
        for height, level in enumerate(levels):
            levels[height], rising = level | rising, level & rising
            if not rising:
                break
        if rising and len(levels) < most:
            levels.append(rising)
    return levels
