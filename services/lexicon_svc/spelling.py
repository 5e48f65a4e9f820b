"""Which letters of a board are in some word that the board can spell.

A set of words is one large integer with a bit for each word. The index holds, for each letter
and count, the words with more than that many of the letter. A board then costs 52 operations on
such integers, however few or many words it spells.
"""

from string import ascii_uppercase

_LINE_END_AS_ZERO = bytes.maketrans(b"\n", b"0")


class SpellingIndex:
    def __init__(self, text: bytes) -> None:
        """`text` has a word in upper case on each line."""
        self._with_more_than = {letter: _by_count(text, letter) for letter in ascii_uppercase}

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


def _by_count(text: bytes, letter: str) -> list[int]:
    """Strip the lines to this letter, and take one off each until none is left."""
    one, sets = letter.encode(), []
    lines = text.translate(None, ascii_uppercase.replace(letter, "").encode())
    while True:
        marked = lines.replace(one + b"\n", b"1")
        sets.append(int(marked.translate(_LINE_END_AS_ZERO, one), 2))
        if one not in marked:
            return sets
        lines = marked.replace(b"1", b"\n")
