"""One line of a word file: a word, and perhaps a definition after it."""

import csv
import re
from collections.abc import Iterable
from typing import NamedTuple

from letterhall.rules import ENGLISH, Alphabet

MAX_WORD_LENGTH = 64
MAX_DEFINITION_LENGTH = 500
_COMMENT_MARKS = ("#", "//", ";")
# What a spreadsheet leaves in place of a word that it took for a formula.
_SPREADSHEET_ERROR = re.compile(r"#(NAME\?|NAAM\?|NOM\?|¿NOMBRE\?|N/A|(REF|VALUE|ERROR|WERT)!)\W*$")

_ENTRY = re.compile(
    r"""(["']?)(?P<word>(?:[^\W\d_]|[\u0300-\u036f]){1,200})\1"""
    r"(?:(?P<separator>\s*[,;:|=]|\s+[-\u2013\u2014]\s|\s)(?P<rest>.*))?"
)


class Entry(NamedTuple):
    # Folded.
    word: str
    written: str
    # The last character between the word and the rest, or nothing.
    separator: str = ""
    rest: str = ""

    @property
    def definition(self) -> str:
        """The rest, unless it is only a comment or a number."""
        rest = self.rest.strip()[: 2 * MAX_DEFINITION_LENGTH]
        if rest.startswith('"'):
            delimiter = self.separator if self.separator in ",;" else "\t"
            rest = next(csv.reader([rest], delimiter=delimiter))[0]
        return as_definition(rest.rstrip(",;"))


def entry_in(line: str, alphabet: Alphabet) -> Entry | None:
    """None unless the line begins with a word of the alphabet."""
    written, separator, rest = line, "", ""
    if not line.isalpha():
        if not (match := _ENTRY.fullmatch(line)):
            return None
        written, separator, rest = match["word"], match["separator"] or "", match["rest"] or ""
    word = alphabet.fold(written[: 4 * MAX_WORD_LENGTH])
    if not 2 <= len(word) <= MAX_WORD_LENGTH or not alphabet.spells(word):
        return None
    return Entry(word, written, separator[-1:], rest)


def as_definition(text: str) -> str:
    if text.lstrip().startswith(_COMMENT_MARKS) or not any(map(str.isalpha, text)):
        return ""
    return " ".join(text.split())[:MAX_DEFINITION_LENGTH]


def is_blank_or_comment(line: str) -> bool:
    """A spreadsheet's empty row is blank."""
    if not line.strip(',;"\t '):
        return True
    return line.startswith(_COMMENT_MARKS) and not _SPREADSHEET_ERROR.match(line)


def why_no_word(alphabet: Alphabet, lines: Iterable[str]) -> str:
    """What these lines lack, with the cure if it is only that they have other letters."""
    letters = "A to Z" if alphabet.letters == ENGLISH.letters else f"of {alphabet.letters}"
    cure = " (other letters need --alphabet)" * any(
        has_other_letters(line, alphabet) for line in lines
    )
    return f"without a word of 2 to {MAX_WORD_LENGTH} letters {letters} at the start{cure}"


def has_other_letters(line: str, alphabet: Alphabet) -> bool:
    match = _ENTRY.fullmatch(line)
    return bool(match and not alphabet.spells(alphabet.fold(match["word"])))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
