"""A search as a caller asks for it, and its limits."""

from dataclasses import dataclass
from typing import Literal

from letterhall.rules import Alphabet
from lexicon_svc.lists import MAX_WRITTEN_LENGTH
from lexicon_svc.spelling import ANY_LETTER, ANY_RUN, Found, SpellingIndex

Kind = Literal["anagram", "from_letters", "pattern"]

MAX_SIGNS = 64
MAX_BLANKS_OF_A_RACK = 2


class SearchError(ValueError):
    """The search cannot be made. The message is one sentence."""


class SearchTooLong(SearchError):
    pass


@dataclass(frozen=True)
class Search:
    kind: Kind
    # Folded.
    signs: str

    @classmethod
    def parse(cls, kind: Kind, text: str, alphabet: Alphabet) -> "Search":
        signs = alphabet.fold(text) if len(text) <= MAX_WRITTEN_LENGTH else text
        if len(signs) > MAX_SIGNS:
            raise SearchTooLong(f"A search has at most {MAX_SIGNS} letters, not {len(signs):,}.")
        if not signs:
            raise SearchError("A search needs at least one letter.")
        allowed = alphabet.letters + ANY_LETTER + ANY_RUN * (kind == "pattern")
        if stray := signs.lstrip(allowed)[:1]:
            if stray == ANY_RUN:
                raise SearchError(f"Only a pattern may have {ANY_RUN}. A blank is {ANY_LETTER}.")
            raise SearchError(f"{stray!r} is not one of this list's letters: {alphabet.letters}.")
        return cls(kind, signs)

    @property
    def is_quick(self) -> bool:
        """Whether it takes less time than handing it to a thread would."""
        return self.kind == "anagram" and self.signs.count(ANY_LETTER) <= MAX_BLANKS_OF_A_RACK

    def run(self, index: SpellingIndex) -> Found:
        match self.kind:
            case "anagram":
                return index.anagrams(self.signs)
            case "from_letters":
                return index.spelled_from(self.signs)
            case "pattern":
                return index.matching(self.signs)
