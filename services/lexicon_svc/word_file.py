"""The one reader of operators' word files: a word to a line, perhaps with a definition after it."""

import csv
import re
from dataclasses import dataclass, field
from pathlib import Path

from letterhall.text_files import TextFileError, read_text, split_lines

MAX_FILE_BYTES = 64 * 2**20
MAX_WORDS = 2_000_000
MAX_DEFINITION_LENGTH = 500
_EXAMPLES_SHOWN = 3
_COMMENT_MARKS = ("#", "//", ";")

_ENTRY = re.compile(
    r"""(["']?)(?P<word>[A-Za-z]{2,64})\1(?:(?P<separator>\s*[,;:|=]|\s+[-\u2013\u2014]\s|\s)"""
    r"(?P<rest>.*))?"
)
_HEADING = re.compile(r"""(?i)"?words?"?\s*[,;|\t]\s*"?(definition|meaning|count|freq)\w*"?\W*""")


class WordFileError(ValueError):
    """The file cannot serve as a word list. The message is one line that names it and says why."""


@dataclass
class WordFile:
    path: Path
    words: set[str] = field(default_factory=set)
    definitions: dict[str, str] = field(default_factory=dict)
    skipped: int = 0
    first_skipped: list[str] = field(default_factory=list)

    @property
    def warning(self) -> str | None:
        if not self.skipped:
            return None
        lines = "1 line" if self.skipped == 1 else f"{self.skipped} lines"
        return (
            f"{self.path}: skipped {lines} without a word of 2 to 64 letters A to Z at the start"
            f" ({', '.join(self.first_skipped)}{', ...' * (self.skipped > _EXAMPLES_SHOWN)})"
        )

    def add_line(self, number: int, line: str) -> None:
        entry = _ENTRY.fullmatch(line)
        if entry is None:
            self.skipped += 1
            if self.skipped <= _EXAMPLES_SHOWN:
                self.first_skipped.append(f"line {number}: {line[:30]!r}")
            return
        word = entry["word"].upper()
        self.words.add(word)
        if entry["rest"] and (definition := _definition(entry["rest"], entry["separator"][-1])):
            self.definitions.setdefault(word, definition)


def read_word_file(path: Path) -> WordFile:
    try:
        text = read_text(path, MAX_FILE_BYTES)
    except TextFileError as error:
        raise WordFileError(str(error)) from error
    found = WordFile(path)
    for number, line in enumerate(split_lines(text), start=1):
        line = line.strip()
        if _says_nothing(line) or (not found.words and _HEADING.fullmatch(line)):
            continue
        found.add_line(number, line)
        if len(found.words) > MAX_WORDS:
            raise WordFileError(f"{path}: more than {MAX_WORDS:,} words")
    if not found.words:
        raise WordFileError(f"{found.warning or path}: the file has no words")
    return found


def _says_nothing(line: str) -> bool:
    """A blank line, a comment or a spreadsheet's empty row."""
    return not line.strip(',;"\t ') or line.startswith(_COMMENT_MARKS)


def _definition(rest: str, separator: str) -> str:
    """The text after a word, unless it is only a comment or a number."""
    rest = rest.strip()[: 2 * MAX_DEFINITION_LENGTH]
    if rest.startswith('"'):
        rest = next(csv.reader([rest], delimiter=separator if separator in ",;" else "\t"))[0]
    if rest.startswith(_COMMENT_MARKS) or not any(map(str.isalpha, rest)):
        return ""
    return " ".join(rest.rstrip(",;").split())[:MAX_DEFINITION_LENGTH]
