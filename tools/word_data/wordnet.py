"""Reads the WordNet database, whose format is in its wndb, lexnames and cntlist manual pages."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

_FILE_NAMES = {"noun": "noun", "verb": "verb", "adjective": "adj", "adverb": "adv"}
_SENSE_KEY_TYPES = {"1": "noun", "2": "verb", "3": "adjective", "4": "adverb", "5": "adjective"}
_ETHNIC_SLUR, _DISPARAGEMENT, _OBSCENITY = "06718862", "06717170", "07124340"
_CATEGORIES = {
    "05": "animal",
    "06": "artifact",
    "08": "body",
    "13": "food",
    "17": "object",
    "18": "person",
    "19": "phenomenon",
    "20": "plant",
    "27": "substance",
}
_COARSE_GLOSS = re.compile(
    r"offensive (term|name|slang)|(derogatory|disparaging) (term|name|reference)|ethnic slur"
    r"|obscene (term|word)|vulgar slang|slang (terms? )?for sexual"
)


@dataclass(frozen=True)
class Synset:
    """One meaning, and the words that have it, with their capitals."""

    words: tuple[str, ...]
    gloss: str
    category: str  # Such as "animal", for a noun.
    usages: frozenset[str]

    @property
    def is_ethnic_slur(self) -> bool:
        return _ETHNIC_SLUR in self.usages or "(ethnic slur)" in self.gloss

    @property
    def is_coarse(self) -> bool:
        tagged = self.usages & {_ETHNIC_SLUR, _DISPARAGEMENT, _OBSCENITY}
        return bool(tagged or _COARSE_GLOSS.search(self.gloss))


@dataclass(frozen=True)
class Sense:
    synset: Synset
    uses: int  # How often WordNet's tagged texts use the word in this sense.


class WordNet:
    PARTS_OF_SPEECH = tuple(_FILE_NAMES)

    def __init__(self, package: Mapping[str, bytes]) -> None:
        self._package = package
        # Both are keyed by word and part of speech. Senses are in WordNet's order, and leave out
        # those that the word has only as a name or an abbreviation.
        self.senses: dict[tuple[str, str], list[Sense]] = {}
        self.irregular_bases: dict[tuple[str, str], list[str]] = defaultdict(list)
        uses = {
            (key.partition("%")[0], _SENSE_KEY_TYPES[key.partition("%")[2][0]], int(number)): int(n)
            for key, number, n in map(str.split, self._lines("cntlist.rev"))
        }
        for part_of_speech, name in _FILE_NAMES.items():
            synsets = {line[:8]: _synset(line) for line in self._lines(f"data.{name}")}
            for word, _, count, *fields in map(str.split, self._lines(f"index.{name}")):
                self.senses[word, part_of_speech] = [
                    Sense(synsets[offset], uses.get((word, part_of_speech, number), 0))
                    for number, offset in enumerate(fields[-int(count) :], start=1)
                    if word in synsets[offset].words
                ]
            for word, *bases in map(str.split, self._lines(f"{name}.exc")):
                self.irregular_bases[word, part_of_speech] += bases

    def _lines(self, name: str) -> Iterator[str]:
        text = self._package[f"./usr/share/wordnet/{name}"].decode()
        return (line for line in text.splitlines() if not line.startswith(" "))


def _synset(line: str) -> Synset:
    head, _, gloss = line.partition(" | ")
    fields = head.split()
    words = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
    return Synset(
        # An adjective may carry a marker, as in "galore(ip)".
        words=tuple(word.partition("(")[0] for word in words),
        gloss=gloss.strip(),
        category=_CATEGORIES.get(fields[1], ""),
        usages=frozenset(re.findall(r";u (\d{8}) n", head)),
    )
