"""Which words some letters spell, and which match a pattern."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from heapq import merge
from itertools import groupby

from lexicon_svc.word_sets import WordSet, WordsOfLength, in_more_than

ANY_LETTER = "?"
ANY_RUN = "*"


class Found:
    """The answer to a search. Its words are spelled out only as they are wanted."""

    def __init__(self, sets: Iterable[tuple[WordsOfLength, WordSet]]) -> None:
        self._sets = [(group, found) for group, found in sets if found]

    def count(self) -> int:
        return sum(found.bit_count() for _, found in self._sets)

    def words(self, after: str = "") -> Iterator[str]:
        """In the order of their code points."""
        runs = [group.spell(found, after) for group, found in self._sets]
        return runs[0] if len(runs) == 1 else merge(*runs)


class SpellingIndex:
    """Its methods take only `letters`, and the signs that they name."""

    def __init__(self, runs: Iterable[list[str]], letters: str) -> None:
        """`runs` are consecutive parts of the sorted words."""
        parts = defaultdict[int, list[str]](list)
        for run in runs:
            for length, words in groupby(sorted(run, key=len), key=len):
                parts[length].append("".join(words))
        self._letters = letters
        self._groups = {
            length: WordsOfLength("".join(parts.pop(length)), length, letters)
            for length in sorted(parts)
        }

    def anagrams(self, tiles: str) -> Found:
        """Words of all the tiles, among which may be `ANY_LETTER`."""
        if not (group := self._groups.get(len(tiles))):
            return Found([])
        found = group.all
        for letter in set(tiles) - {ANY_LETTER}:
            with_more_than, held = group.with_more_than[letter], tiles.count(letter)
            found &= with_more_than[held - 1] if held <= len(with_more_than) else 0
        return Found([(group, found)])

    def spelled_from(self, tiles: str) -> Found:
        """Words of some of the tiles, among which may be `ANY_LETTER`."""
        return Found(self._spelled_from(tiles))

    def matching(self, pattern: str) -> Found:
        """Words that match a pattern with `ANY_LETTER` and `ANY_RUN` from end to end."""
        shortest = len(pattern) - pattern.count(ANY_RUN)
        return Found(
            (group, _matching(group, pattern, length - shortest))
            for length, group in self._groups.items()
            if length == shortest or (length > shortest and ANY_RUN in pattern)
        )

    def unusable_letters(self, tiles: str) -> str:
        """The distinct letters of `tiles` that no word spelled from `tiles` contains."""
        unusable = set(tiles)
        for group, found in self._spelled_from(tiles):
            unusable -= {
                letter
                for letter in unusable
                if any(found & having for having in group.with_more_than[letter][:1])
            }
            if not unusable:
                break
        return "".join(sorted(unusable))

    def _spelled_from(self, tiles: str) -> Iterator[tuple[WordsOfLength, WordSet]]:
        held = Counter(tiles)
        for length, group in self._groups.items():
            if length <= len(tiles):
                yield group, group.all ^ self._out_of_reach(group, held)

    def _out_of_reach(self, group: WordsOfLength, held: Mapping[str, int]) -> WordSet:
        """A word is in one of `lacking` for each tile that it lacks, and blanks make up a few."""
        blanks = held[ANY_LETTER]
        if blanks >= group.length:
            return 0
        lacking = (
            words
            for letter in self._letters
            for words in group.with_more_than[letter][held[letter] :]
        )
        levels = in_more_than(lacking, blanks + 1)
        return levels[blanks] if blanks < len(levels) else 0


def _matching(group: WordsOfLength, pattern: str, spare: int) -> WordSet:
    """Item n of `alive` is the words that match so far if the runs so far took n letters."""
    alive, place = [group.all] + [0] * spare, 0
    for sign in pattern:
        if sign == ANY_RUN:
            for taken in range(spare):
                alive[taken + 1] |= alive[taken]
            continue
        if sign != ANY_LETTER:
            alive = [
                words and group.with_letter_at(place + taken, sign, words)
                for taken, words in enumerate(alive)
            ]
        place += 1
    return alive[spare]
