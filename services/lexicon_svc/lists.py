"""One version of a word list, which never changes and is known by its hash."""

import hashlib
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from pathlib import Path

from lexicon_svc.bundled import bundled_words
from lexicon_svc.spelling import SpellingIndex
from lexicon_svc.word_file import read_word_file

STANDARD = "standard"


class WordList:
    """Distinct upper-case words, with any definitions and warning that their file gave."""

    def __init__(
        self,
        words: Iterable[str],
        definitions: Mapping[str, str] | None = None,
        warning: str | None = None,
    ) -> None:
        self.words = tuple(sorted(words))
        self.hash = hashlib.sha256(self.as_bytes()).hexdigest()
        self.definitions = definitions or {}
        self.warning = warning
        self._members = frozenset(self.words)

    def as_bytes(self) -> bytes:
        """The text that is hashed and stored: a word to a line."""
        return ("\n".join(self.words) + "\n").encode("ascii")

    def check(self, words: Iterable[str]) -> list[bool]:
        """Whether each word, in any letter case, is in the list."""
        members = self._members
        # Without the ASCII test, upper-casing would turn "maße" into MASSE.
        return [word.isascii() and word.upper() in members for word in words]

    @cached_property
    def spelling(self) -> SpellingIndex:
        return SpellingIndex(self.as_bytes())


@cache
def standard_list() -> WordList:
    return WordList(bundled_words(STANDARD))


def load_list(path: Path) -> WordList:
    """Read an operator's word file. Raises `WordFileError` if it cannot serve as a list."""
    found = read_word_file(path)
    return WordList(found.words, found.definitions, found.warning)
