"""Chooses up to three senses to show for each word, the everyday one first.

The result is in the format that `lexicon_svc.definitions` describes.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from tools.word_data.british import respellings
from tools.word_data.curated import curated_lines
from tools.word_data.inflections import regular_bases
from tools.word_data.wordnet import Sense, WordNet

_MAX_SENSES = 3
_LONG_GLOSS = 120
# An inflection has only a share of its base's uses, so BUILDING is first a structure.
_INFLECTION_SHARE = 0.15
_WRITTEN_USES = 20
_EVERYDAY_USES = 1000


class Meaning(NamedTuple):
    headword: str
    part_of_speech: str
    source: str
    text: str
    weight: float

    def as_field(self, word: str) -> str:
        headword = "" if self.headword == word else self.headword.upper()
        return f"{headword}|{self.part_of_speech}|{self.source}|{self.text}"


class Dictionary:
    def __init__(
        self, wordnet: WordNet, words: set[str], offensive: set[str], american: Mapping[str, str]
    ) -> None:
        self._wordnet = wordnet
        self._words = words
        self._offensive = offensive
        self._american = american
        self._written: dict[str, list[Meaning]] = defaultdict(list)
        for line in curated_lines("definitions.txt"):
            word, part_of_speech, text = line.split(maxsplit=2)
            self._written[word].append(Meaning(word, part_of_speech, "m", text, 0))
        self._everyday_category = {
            word: category
            for category, *listed in map(str.split, curated_lines("first_senses.txt"))
            for word in listed
        }

    def lines(self) -> Iterator[str]:
        for word in sorted(self._words):
            if meanings := self._meanings(word):
                yield "\t".join([word.upper(), *(meaning.as_field(word) for meaning in meanings)])

    def _meanings(self, word: str) -> list[Meaning]:
        if word in self._written:
            return self._written[word]
        found = [
            meaning
            for part_of_speech in WordNet.PARTS_OF_SPEECH
            for meaning in self._own(word, part_of_speech) + self._inherited(word, part_of_speech)
        ]
        if not found and word in self._american:
            return self._meanings(self._american[word])
        if not found and word in self._offensive:
            return [Meaning(word, "", "m", "an offensive or vulgar word", 0)]
        distinct: dict[str, Meaning] = {}
        for meaning in sorted(found, key=lambda meaning: -meaning.weight):
            distinct.setdefault(meaning.text, meaning)
        return list(distinct.values())[:_MAX_SENSES]

    def _own(self, word: str, part_of_speech: str) -> list[Meaning]:
        senses = self._senses(word, part_of_speech)
        # The first sense stands for every use of its part of speech, so that the others follow.
        uses = sum(sense.uses for sense in senses) + 1
        written = [
            meaning._replace(weight=uses + _WRITTEN_USES)
            for meaning in self._written.get(word, ())
            if meaning.part_of_speech == part_of_speech
        ]
        # WordNet defines many slurs as if they were plain descriptions.
        if written or word in self._offensive:
            return written
        if not senses:
            return []
        if everyday := self._everyday(word, senses):
            senses.sort(key=lambda sense: sense is not everyday)
            uses += _EVERYDAY_USES if word in self._everyday_category else 0
        return [
            Meaning(word, part_of_speech, "w", _plain(sense.synset.gloss), weight)
            for sense, weight in zip(
                senses, (uses, *(s.uses / 4 for s in senses[1:2])), strict=False
            )
        ]

    def _senses(self, word: str, part_of_speech: str) -> list[Sense]:
        """WordNet counts the uses of COLOR but not of COLOUR, so the one follows the other."""
        senses = self._wordnet.senses.get((word, part_of_speech), [])
        if senses and not any(sense.uses for sense in senses):
            alike = {w for s in senses for w in s.synset.words if w != word and w[0] == word[0]}
            if alike and (american := alike & respellings(word)):
                senses = self._wordnet.senses[min(american), part_of_speech]
        return [sense for sense in senses if not sense.synset.is_coarse]

    def _everyday(self, word: str, senses: list[Sense]) -> Sense | None:
        """A sense to put before WordNet's first: a BANANA is a fruit before it is a plant."""
        default = "food" if senses[0].synset.category == "plant" and senses[0].uses < 3 else None
        category = self._everyday_category.get(word, default)
        return next((sense for sense in senses if sense.synset.category == category), None)

    def _inherited(self, word: str, part_of_speech: str) -> list[Meaning]:
        """The senses of the words that this one is an inflection of."""
        # WordNet's exceptions also stop false matches: they say that SEED is not from SEE.
        irregular = self._wordnet.irregular_bases.get((word, part_of_speech))
        if not irregular and part_of_speech == "adjective" and self._is_common(word):
            return []  # OFFER is not more OFF.
        return [
            meaning._replace(weight=meaning.weight * _INFLECTION_SHARE)
            for base in irregular or regular_bases(word, part_of_speech)
            if base != word and base in self._words
            for meaning in self._own(base, part_of_speech)
        ]

    def _is_common(self, word: str) -> bool:
        senses = (self._wordnet.senses.get((word, part), ()) for part in WordNet.PARTS_OF_SPEECH)
        return any(sense.uses > 1 for sense in chain.from_iterable(senses))


def _plain(gloss: str) -> str:
    """A gloss without its examples and, if it is long, without its later clauses."""
    text = re.split(r'(?:[;:,]\s*(?:e\.g\.,?\s*)?|\s)"', gloss)[0].replace("`", "'")
    text = text.strip(" ;:,")
    while len(text) > _LONG_GLOSS and (shorter := text.rpartition("; ")[0]):
        if shorter.count("(") != shorter.count(")"):
            break
        text = shorter
    return text
