"""Word files that a spreadsheet saved with a heading, which says what each column holds."""

import csv
import re
from dataclasses import dataclass

_WORDS = re.compile(
    r"(?i)(head ?)?words?|terms?|entry|lemma|woord(en)?|w[oö]rt(er)?|mots?|palabras?"
)
_DEFINITIONS = re.compile(
    r"(?i)(d[eé]fini|meaning|gloss|descri|clue|sens|betekenis|bedeutung|erklärung|signifi)\w*"
)
_OTHERS = re.compile(
    r"(?i)(count|freq|fréq|frec|häufig|anzahl|aantal|length|score|point|lang|added)\w*( by)?"
    r"|id|no\.?|nr\.?|#|number|rank|date|pos|part.of.speech|type|category|level|value|source"
)


@dataclass(frozen=True)
class Heading:
    text: str
    delimiter: str
    word_column: int
    definition_column: int | None
    # Otherwise it could be an entry for the word WORD, and the operator is told.
    is_certain: bool

    @classmethod
    def parse(cls, line: str) -> "Heading | None":
        if len(line) > csv.field_size_limit():
            return None
        delimiter = max(",;\t|", key=line.count)
        names = [name.strip(" :") for name in _cells(line, delimiter)]
        words, definitions, others = (
            [column for column, name in enumerate(names) if kind.fullmatch(name)]
            for kind in (_WORDS, _DEFINITIONS, _OTHERS)
        )
        is_certain = bool(definitions or others)
        # "word,a unit of language", "ZA,word" and "term,word" are entries.
        looks_like_entry = any(len(name.split()) > 2 for name in names) or (
            words != [0] and bool(names[0])
        )
        if not words or (looks_like_entry and not is_certain):
            return None
        unknown = [n for n in range(words[0] + 1, len(names)) if n not in (*others, *words)]
        return cls(line, delimiter, words[0], next(iter(definitions + unknown), None), is_certain)

    def word_and_definition(self, line: str) -> tuple[str, str]:
        cells = dict[int | None, str](enumerate(_cells(line, self.delimiter)))
        return cells.get(self.word_column, "").strip(), cells.get(self.definition_column, "")


def _cells(line: str, delimiter: str) -> list[str]:
    line = line[: csv.field_size_limit()]
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
