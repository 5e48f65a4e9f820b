"""The one reader of operators' word files. What it skips or has to guess, it tells them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from itertools import chain, islice, pairwise
from pathlib import Path

from letterhall.rules import ALPHABETS, ENGLISH, Alphabet
from letterhall.text_files import TextFileError, read_text, split_lines
from lexicon_svc.word_lines import (
    Entry,
    as_definition,
    counted,
    entry_in,
    has_other_letters,
    is_blank_or_comment,
    why_no_word,
)
from lexicon_svc.word_tables import Heading

MAX_FILE_BYTES = 64 * 2**20
MAX_WORDS = 2_000_000
_EXAMPLES_SHOWN = 3
# How a file is laid out is judged from this many lines at its start.
_SAMPLE = 200
_MAX_LINES_ABOVE_A_HEADING = 5
_MAX_LINES_IN_A_CELL = 30

_DOCUMENT = re.compile(r"\s*(\{\\rtf|%PDF|<\?xml|<!doctype|<html)", re.IGNORECASE)
_HUNSPELL_STEM = re.compile(r"[^\s/]+/\S+(\s.*)?")
_COUNT_FIRST = re.compile(r"\d+(?:[.,]\d+)*(?:\s*[,;|]\s*|\s+)(?=\D)")
_TOTAL = re.compile(r'"?(Grand )?(Totaa?l|TOTAL|Summe|Gesamt)"?[\s,;:|"]+(\d.*)?')
_EXCEL_DELIMITER = re.compile(r'"?sep=."?')
_OPENS_A_CELL = re.compile(r'[,;\t]"(?:[^"]|"")*$')
_CLOSES_A_CELL = re.compile(r'(?:[^"]++|"")*+"(?:[,;\t]|$)')
_ONLY_WORDS = re.compile(r"[^\W\d_]+(?:\s*[,;|\t]\s*[^\W\d_]+)*\W*")
# A byte that is no text, and what the accents of a Mac's or DOS's file become in Windows-1252.
_GARBLED = re.compile("[\ufffdŠšŽžŸ]")

Line = tuple[int, str]
_END: Line = (0, "")


class WordFileError(ValueError):
    """The file cannot serve as a word list. The message is one line that names it and says why."""


class Doubt(Enum):
    SKIPPED = "skipped {lines} {why}"
    TITLE = "took {lines} for a title, heading or total, and not for words"
    CAPITALISED = "kept {lines} with a capital, which may be names or abbreviations"
    SEVERAL_WORDS = "took only the first word of {lines}, and the rest for its definition"
    GARBLED = "kept {lines} whose accents may be garbled; save the file as UTF-8"


@dataclass
class WordFile:
    path: Path
    alphabet: Alphabet = ENGLISH
    words: set[str] = field(default_factory=set)
    definitions: dict[str, str] = field(default_factory=dict)
    # What parts the columns of a table that has no heading.
    delimiter: str | None = None
    _doubts: Counter[Doubt] = field(default_factory=Counter)
    _examples: defaultdict[Doubt, list[Line]] = field(default_factory=lambda: defaultdict(list))
    _with_other_letters: list[str] = field(default_factory=list)
    _entries: int = 0
    _in_lower_case: int = 0
    _plainly_defined: int = 0

    @property
    def skipped(self) -> int:
        return self._doubts[Doubt.SKIPPED]

    @property
    def warning(self) -> str | None:
        why, notes = why_no_word(self.alphabet, self._with_other_letters), []
        for doubt in filter(self._is_worth_telling, Doubt):
            count = self._doubts[doubt]
            shown = [f"line {number}: {line[:30]!r}" for number, line in self._examples[doubt]]
            note = doubt.value.format(lines=counted(count, "line"), why=why)
            notes.append(f"{note} ({', '.join(shown)}{', ...' * (count > len(shown))})")
        return f"{self.path}: {'; '.join(notes)}" if notes else None

    def doubt(self, doubt: Doubt, line: Line) -> None:
        self._doubts[doubt] += 1
        if self._doubts[doubt] <= _EXAMPLES_SHOWN:
            self._examples[doubt].append(line)

    def add(self, line: Line, text: str, definition: str | None = None) -> None:
        """`text` begins with the word. If it is a table's cell, `definition` is another."""
        entry = entry_in(text, self.alphabet)
        if entry is None or self._begins_a_phrase(entry, is_cell=definition is not None):
            self.doubt(Doubt.SKIPPED, line)
            if not self._with_other_letters and has_other_letters(text, self.alphabet):
                self._with_other_letters.append(text)
            return
        self.words.add(entry.word)
        self._entries += 1
        if entry.written[0].islower():
            self._in_lower_case += 1
        else:
            self.doubt(Doubt.CAPITALISED, line)
        if not line[1].isascii() and set(_GARBLED.findall(line[1].upper())) - set(
            self.alphabet.letters
        ):
            self.doubt(Doubt.GARBLED, line)
        if entry.rest and (definition := entry.definition):
            if _may_be_more_words(entry):
                self.doubt(Doubt.SEVERAL_WORDS, line)
            else:
                self._plainly_defined += 1
        if definition:
            self.definitions.setdefault(entry.word, definition)

    def _begins_a_phrase(self, entry: Entry, *, is_cell: bool) -> bool:
        """In a table, "ice cream" is not the word ICE."""
        if is_cell:
            return bool(entry.definition)
        return entry.separator == " " and (self.delimiter or "\n") in entry.rest

    def _is_worth_telling(self, doubt: Doubt) -> bool:
        if doubt is Doubt.CAPITALISED:
            # A capital marks nothing where few lines lack one, nor in German.
            if self._in_lower_case * 3 < self._entries or self.alphabet is ALPHABETS["de"]:
                return False
        elif doubt is Doubt.SEVERAL_WORDS:
            return self._doubts[doubt] > self._plainly_defined
        return self._doubts[doubt] > 0


def read_word_file(path: Path, alphabet: Alphabet = ENGLISH) -> WordFile:
    found = WordFile(path, alphabet)
    lines = (line for line in read_lines(path) if not _says_nothing(line[1]))
    sample = list(islice(lines, _SAMPLE))
    _refuse_hunspell(path, [text for _, text in sample])
    heading = _take_the_top(sample, found)
    has_counts = 2 * sum(bool(_COUNT_FIRST.match(text)) for _, text in sample) > len(sample)
    found.delimiter = _usual_delimiter(sample, alphabet)
    for line, following in pairwise(chain(sample, lines, [_END])):
        text = line[1]
        if (following is _END and _TOTAL.fullmatch(text)) or (heading and text == heading.text):
            found.doubt(Doubt.TITLE, line)
        elif heading:
            word, definition = heading.word_and_definition(text)
            found.add(line, word, as_definition(definition))
        else:
            count = _COUNT_FIRST.match(text) if has_counts else None
            found.add(line, text[count.end() :] if count else text)
        if len(found.words) > MAX_WORDS:
            raise WordFileError(f"{path}: more than {MAX_WORDS:,} words")
    if not found.words:
        raise WordFileError(f"{found.warning or path}: the file has no words")
    return found


def read_lines(path: Path) -> Iterator[Line]:
    """Numbered and trimmed. A spreadsheet's cell of several lines comes as one."""
    try:
        text = read_text(path, MAX_FILE_BYTES)
    except TextFileError as error:
        raise WordFileError(str(error)) from error
    if _DOCUMENT.match(text):
        raise WordFileError(f"{path}: a formatted document; save it as plain text in UTF-8")
    held: list[Line] = []
    for number, line in enumerate(split_lines(text), start=1):
        if held and '"' in line and _CLOSES_A_CELL.match(line):
            number, line, held = held[0][0], " ".join([*(part for _, part in held), line]), []
        elif held and (len(held) == _MAX_LINES_IN_A_CELL or '"' in line.replace('""', "")):
            yield from held  # Its quotation mark opened no cell.
            held = []
        line = line.strip()
        if held or (line.count('"') % 2 and _opens_a_cell(line)):
            held.append((number, line))
        else:
            yield number, line
    yield from held


def _opens_a_cell(line: str) -> bool:
    return not is_blank_or_comment(line) and bool(_OPENS_A_CELL.search(line[-2000:]))


def _says_nothing(line: str) -> bool:
    if line.isalpha():
        return False
    return is_blank_or_comment(line) or bool(_EXCEL_DELIMITER.fullmatch(line))


def _refuse_hunspell(path: Path, sample: Sequence[str]) -> None:
    stems = sum(bool(_HUNSPELL_STEM.fullmatch(text[:200])) for text in sample)
    if stems and (sample[0].isdigit() or path.suffix == ".dic" or 2 * stems > len(sample)):
        raise WordFileError(
            f"{path}: a Hunspell dictionary, which has stems and not words; expand it with "
            f"`unmunch {path.name} {path.stem}.aff > words.txt` from Hunspell's tools"
        )


def _take_the_top(sample: list[Line], found: WordFile) -> Heading | None:
    """Remove any titles and heading from the start of `sample`."""
    for above, (_, text) in enumerate(sample[: _MAX_LINES_ABOVE_A_HEADING + 1]):
        if (heading := Heading.parse(text)) and heading.is_certain:
            for line in sample[:above]:
                found.doubt(Doubt.TITLE, line)
            del sample[: above + 1]
            return heading
    while sample:
        heading = Heading.parse(sample[0][1])
        if not heading and not _is_title(sample, found.alphabet):
            break
        found.doubt(Doubt.TITLE, line := sample.pop(0))
        if heading:
            # Over a single column it says nothing of how the lines are written.
            return heading if heading.delimiter in line[1] else None
    return None


def _usual_delimiter(sample: Sequence[Line], alphabet: Alphabet) -> str | None:
    used = Counter(entry.separator for _, text in sample if (entry := entry_in(text, alphabet)))
    delimiter = max(",;\t|", key=used.__getitem__)
    return delimiter if used[delimiter] >= max(used[" "], 1) else None


def _is_title(sample: Sequence[Line], alphabet: Alphabet) -> bool:
    """Whether the first line is a phrase with a capital, in a shape that few later lines have."""
    first, *later = (text for _, text in sample)
    if not later or not first.lstrip('"')[0].isupper():
        return False
    entry = entry_in(first, alphabet)
    if not entry or entry.separator not in (" ", ":", ",") or not entry.definition:
        return False
    if entry.written.isupper() and not entry.rest.isupper():
        return False
    shapes = [_shape(each) for text in later if (each := entry_in(text, alphabet))]
    # In a list of capitalised words, the first may be the only one with a definition.
    if later[0].isalpha() and later[0].istitle() and sample[1][0] == sample[0][0] + 1:
        return False
    return 2 * shapes.count(_shape(entry)) < max(len(shapes), 1)


def _shape(entry: Entry) -> tuple[bool | None, str]:
    """Whether its word is in upper case or only capitalised, and what leads to its definition."""
    case = None if entry.written.islower() else entry.written.isupper()
    return case, entry.separator if entry.definition else ""


def _may_be_more_words(entry: Entry) -> bool:
    """As in "ice cream", "cat, dog, emu" and "AA AB AD", where nothing marks a definition."""
    rest = entry.rest.strip()[:200]
    if entry.separator == " ":
        words = [entry.written, *rest.split()]
        is_in_order = len(words) > 3 and words == sorted(words)
        return all(map(str.isalpha, words)) and (len(words) <= 3 or rest.isupper() or is_in_order)
    return entry.separator in ",;|\t" and bool(_ONLY_WORDS.fullmatch(rest))
