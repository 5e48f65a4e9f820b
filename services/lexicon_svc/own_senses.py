"""The definitions in an operator's file, which may have the markup of tournament lists.

HERON a wading bird [n -S] / to wade [v]
HERONS <heron=n> [n]
HERN {heron=n} [n -S]
"""

import re
from collections.abc import Callable, Mapping

from letterhall.rules import Alphabet
from letterhall.v1 import lexicon_pb2 as pb

MAX_HOPS = 3
MAX_SENSES = 10
_PARTS = {
    "n": "noun",
    "v": "verb",
    "adj": "adjective",
    "adv": "adverb",
    "pron": "pronoun",
    "prep": "preposition",
    "conj": "conjunction",
    "interj": "interjection",
    "article": "article",
}
_REFERENCE = re.compile(r"[<{](?P<word>\w+)=(?P<part>\w+)[>}]")
_GRAMMAR = re.compile(rf"\s*\[(?P<part>{'|'.join(_PARTS)})\b[^]]*\]")
_BETWEEN_SENSES = re.compile(r"(?<=[]>}]) / ")


class OwnSenses:
    """`otherwise` defines a word that the file does not."""

    def __init__(
        self,
        definitions: Mapping[str, str],
        alphabet: Alphabet,
        otherwise: Callable[[str], list[pb.Sense]],
    ) -> None:
        self._definitions = definitions
        self._alphabet = alphabet
        self._otherwise = otherwise

    def of(self, word: str, hops: int = MAX_HOPS) -> list[pb.Sense]:
        senses: list[pb.Sense] = []
        for entry in _BETWEEN_SENSES.split(self._definitions.get(word, ""))[:MAX_SENSES]:
            senses += [each for each in self._read(word, entry, hops) if each not in senses]
        return senses[:MAX_SENSES] or self._otherwise(word)

    def _read(self, word: str, entry: str, hops: int) -> list[pb.Sense]:
        grammar, text = _GRAMMAR.search(entry), _GRAMMAR.sub("", entry).strip()
        if reference := _REFERENCE.fullmatch(text):
            senses = self.of(self._alphabet.fold(reference["word"]), hops - 1) if hops else []
            part = _PARTS.get(reference["part"])
            return [sense for sense in senses if sense.part_of_speech == part] or senses
        sense = pb.Sense(
            headword=word,
            part_of_speech=_PARTS[grammar["part"]] if grammar else "",
            text=_REFERENCE.sub(r"\g<word>", text),
            source=pb.SENSE_SOURCE_OPERATOR,
        )
        return [sense] if text else []
