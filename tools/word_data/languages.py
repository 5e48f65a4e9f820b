"""Turns a language's source into a list: corrected, folded onto its tiles, ranked and marked."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from letterhall.rules import ALPHABETS, Alphabet, TileSet, count_letters, derive_tiles
from tools.word_data import packages, sources
from tools.word_data.curated import curated_words
from tools.word_data.packages import Package
from tools.word_data.sources import Source

_LONGEST_WORD = 64
_COMMONEST = 5_000


@dataclass(frozen=True)
class BuiltList:
    """Words are folded, and in upper case."""

    language: str
    words: set[str]
    common: list[str]
    offensive: set[str]
    coarse: set[str]
    tiles: TileSet
    coverage: float
    """The share that it holds of the 5,000 commonest words that are not names."""


@dataclass(frozen=True)
class Language:
    code: str
    dictionary: Package
    read: Callable[[Mapping[str, bytes]], Source]
    usage: Package
    endings: tuple[str, ...] = ()
    """Regular endings, for a source that does not tell a word's inflections."""

    def build(self, downloads: Path) -> BuiltList:
        alphabet = ALPHABETS[self.code]
        source = self.read(self.dictionary.unpack(downloads))
        spellings = source.words - self._curated("removed") | self._curated("added")
        words = _in_tiles(spellings, alphabet)
        usage = self.usage.unpack(downloads)
        # Subtitles are typed without the ligature.
        everyday = {word.replace("œ", "oe") for word in spellings - self._curated("not_everyday")}
        spoken = [word for word in spoken_words(usage) if word.replace("œ", "oe") in everyday]
        common = [word for word in dict.fromkeys(map(alphabet.fold, spoken)) if word in words]
        naughty = json.loads(packages.NAUGHTY_WORDS.unpack(downloads)[f"package/{self.code}.json"])
        offensive = self._marked(self._curated("offensive"), spellings, source)
        coarse = self._marked(
            self._curated("coarse") | {word.lower() for word in naughty}, spellings, source
        )
        # Most of the films were made in English, and so were their names.
        names = source.names - spellings | names_in(packages.SUBTITLES.unpack(downloads))
        tiles = derive_tiles(
            count_letters(alphabet.letters, map(alphabet.fold, spoken), ranked=True)
        )
        return BuiltList(
            self.code,
            words,
            common,
            offensive,
            coarse - offensive,
            replace(tiles, language=self.code),
            coverage(words, alphabet, usage, names),
        )

    def _curated(self, name: str) -> set[str]:
        return curated_words(f"{self.code}/{name}.txt")

    def _marked(self, patterns: set[str], spellings: set[str], source: Source) -> set[str]:
        """The words that match, and their inflections, unless they are labelled harmless."""
        harmless = _matching(self._curated("harmless"), spellings)
        found = _matching(patterns, spellings) - harmless
        inflected = {form for word in found for form in source.forms.get(word, ())}
        inflected |= {word + ending for word in found for ending in self.endings}
        return _in_tiles(found | (inflected & spellings) - harmless, ALPHABETS[self.code])


LANGUAGES = (
    Language("nl", packages.OPENTAAL, sources.dutch, packages.DUTCH_USAGE, ("s", "en", "tje")),
    Language(
        "de",
        packages.TANGLET,
        sources.german,
        packages.GERMAN_USAGE,
        ("e", "em", "en", "er", "es", "n", "s"),
    ),
    Language("fr", packages.GRAMMALECTE, sources.french, packages.FRENCH_USAGE),
    Language("es", packages.RLA_ES, sources.spanish, packages.SPANISH_USAGE),
)


def spoken_words(usage: Mapping[str, bytes]) -> list[str]:
    """The words of subtitles, commonest first, with their names and noise."""
    words: list[str] = json.loads(usage["package/src/commonWords.json"])
    return words


def names_in(usage: Mapping[str, bytes]) -> set[str]:
    lists = (content for path, content in usage.items() if path.endswith("names.json"))
    return {name for content in lists for name in json.loads(content)}


def coverage(
    words: set[str], alphabet: Alphabet, usage: Mapping[str, bytes], names: set[str]
) -> float:
    """What is a name is told by `names` and by the usage package's own lists, never by us."""
    names = names | names_in(usage)
    spoken = (alphabet.fold(word) for word in spoken_words(usage) if word not in names)
    commonest = [word for word in spoken if len(word) > 1 and alphabet.spells(word)][:_COMMONEST]
    return sum(word in words for word in commonest) / len(commonest)


def _in_tiles(spellings: Iterable[str], alphabet: Alphabet) -> set[str]:
    folded = alphabet.fold("\n".join(spellings)).split("\n")
    return {word for word in folded if 2 <= len(word) <= _LONGEST_WORD and alphabet.spells(word)}


def _matching(patterns: set[str], spellings: set[str]) -> set[str]:
    """A * stands for any letters."""
    wild = "|".join(re.escape(each).replace(r"\*", ".*") for each in patterns if "*" in each)
    return patterns & spellings | set(filter(re.compile(wild).fullmatch, spellings))
