"""One version of a word list, which never changes and is known by its hash.

A list is kept as its text, compressed. The forms that answer questions are made when first wanted,
a run of words at a time, so that no more than a run is ever held as separate strings.
"""

import gzip
import hashlib
import io
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from dawg import DAWG

from letterhall.rules import ENGLISH_TILES, Alphabet, TileSet
from lexicon_svc.bundled import STANDARD, bundled_file, part_of, summaries
from lexicon_svc.spelling import SpellingIndex
from lexicon_svc.usage import Usage, usage_of

# Small enough that no step of reading a list keeps a check waiting for the interpreter.
WORDS_PER_RUN = 5000
BYTES_PER_RUN = 2**16
# Folding takes time out of proportion to a text's length, and no word is written longer.
MAX_WRITTEN_LENGTH = 256


@dataclass(frozen=True)
class Traits:
    """How a list is played. It is no part of the hash."""

    tiles: TileSet = ENGLISH_TILES
    # The bundled list whose language, ranks and offensive words it shares, if any.
    modelled_on: str | None = STANDARD

    @classmethod
    def of_bundled(cls, name: str) -> "Traits":
        tiles = TileSet.from_json(summaries()[name]["tiles"])
        return cls(ENGLISH_TILES if tiles == ENGLISH_TILES else tiles, name)


ENGLISH_TRAITS = Traits()


class Packed(NamedTuple):
    """A list's text: its sorted words in UTF-8, each followed by a line feed."""

    hash: str
    word_count: int
    gzipped: Callable[[], bytes]

    @classmethod
    def of(cls, sorted_words: Iterable[str]) -> "Packed":
        words, digest, count, packed = iter(sorted_words), hashlib.sha256(), 0, io.BytesIO()
        with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=1, mtime=0) as file:
            while run := list(islice(words, WORDS_PER_RUN)):
                text = ("\n".join(run) + "\n").encode()
                digest.update(text)
                file.write(text)
                count += len(run)
        return cls(digest.hexdigest(), count, packed.getvalue)


class WordList:
    """Distinct upper-case words, with any definitions and warning that their file gave."""

    def __init__(
        self,
        words: Iterable[str] | Packed,
        definitions: Mapping[str, str] | None = None,
        warning: str | None = None,
        traits: Traits = ENGLISH_TRAITS,
        made_from: str | None = None,
    ) -> None:
        """`made_from` names the bundled list that it is, or that it amends."""
        packed = words if isinstance(words, Packed) else Packed.of(sorted(words))
        self.hash, self.word_count, self.gzipped = packed
        self.definitions = definitions or {}
        self.warning = warning
        self.traits = traits
        self.made_from = made_from
        self.tiles: TileSet = traits.tiles
        self.alphabet: Alphabet = traits.tiles.alphabet
        self.usage: Usage = usage_of(model := traits.modelled_on)
        self.language: str = summaries()[model]["language"] if model else ""
        self._members: DAWG | None = None
        self._spelling: SpellingIndex | None = None
        self._making_members, self._making_spelling = threading.Lock(), threading.Lock()

    def __iter__(self) -> Iterator[str]:
        return (word for run in self.runs() for word in run)

    def runs(self) -> Iterator[list[str]]:
        return (text.decode().split() for text in lines_of(self.gzipped()))

    def as_bytes(self) -> bytes:
        """The text that is hashed and stored."""
        return gzip.decompress(self.gzipped())

    @cached_property
    def words(self) -> tuple[str, ...]:
        """For commands and tools. It takes many times the memory that the service has for it."""
        return tuple(self.as_bytes().decode().split())

    @cached_property
    def two_letter_words(self) -> list[str]:
        for summary in summaries().values():
            if summary["hash"] == self.hash:
                return list(summary["two_letter_words"])
        return [word for word in self if len(word) == 2]

    def fold(self, words: Iterable[str]) -> list[str]:
        fold = self.alphabet.fold
        return [
            word.upper() if word.isascii() else fold(word[:MAX_WRITTEN_LENGTH]) for word in words
        ]

    def check(self, words: Iterable[str]) -> list[bool]:
        """Whether each word, once folded, is in the list."""
        members = self.members()
        # To the graph a zero byte is the end of a word, so only letters may reach it.
        return [word.isalpha() and word in members for word in self.fold(words)]

    @property
    def can_check_at_once(self) -> bool:
        return self._members is not None

    @property
    def can_search_at_once(self) -> bool:
        return self._spelling is not None

    def prepare(self) -> None:
        """In the order in which a new game needs them: for its deal, and then for its moves."""
        _ = self.spelling, self.members()

    def members(self) -> DAWG:
        if self._members is None:
            with self._making_members:
                if self._members is None:
                    words = (word for text in lines_of(self.gzipped()) for word in text.split())
                    self._members = DAWG(words, input_is_sorted=True)
        return self._members

    @property
    def spelling(self) -> SpellingIndex:
        with self._making_spelling:
            if self._spelling is None:
                self._spelling = SpellingIndex(self.runs(), self.alphabet.letters)
            return self._spelling


def lines_of(gzipped: bytes, size: int = BYTES_PER_RUN) -> Iterator[bytes]:
    """The text, in pieces of whole lines."""
    with gzip.GzipFile(fileobj=io.BytesIO(gzipped)) as file:
        while text := file.read(size):
            yield text + file.readline()


@cache
def bundled_list(name: str) -> WordList:
    """None of its words is read until it is used."""
    summary, file = summaries()[name], part_of(name, "words")
    packed = Packed(summary["hash"], summary["word_count"], lambda: bundled_file(file))
    return WordList(packed, traits=Traits.of_bundled(name), made_from=name)


def standard_list() -> WordList:
    return bundled_list(STANDARD)
