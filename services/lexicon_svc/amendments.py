"""A club's changes to a list: `+word`, perhaps with a definition, and `-word`."""

import re
from heapq import merge
from pathlib import Path

from lexicon_svc.lists import Packed, WordList
from lexicon_svc.word_file import WordFileError, read_lines
from lexicon_svc.word_lines import counted, entry_in, is_blank_or_comment, why_no_word

# A spreadsheet quotes a cell or puts ' or = before its sign, and a word processor lengthens a dash.
_CHANGE = re.compile(r"""(?P<quote>"?)['=]?(?P<sign>[-+\u2212\u2013\u2014])\s*(?P<entry>.*)""")


def amended(words: WordList, path: Path) -> WordList:
    """Of two lines about one word, the later counts. Any line that is no change is an error."""
    is_wanted: dict[str, bool] = {}
    definitions = dict(words.definitions)
    for number, line in read_lines(path):
        if is_blank_or_comment(line):
            continue
        place = f"{path}: line {number}: {line[:30]!r}"
        if not (change := _CHANGE.fullmatch(line)):
            raise WordFileError(f"{place} must begin with + to add a word or - to remove one")
        if not (entry := entry_in(change["quote"] + change["entry"], words.alphabet)):
            raise WordFileError(f"{place} is {why_no_word(words.alphabet, [change['entry']])}")
        if re.match(r"[\s,;]*[-+]\w", entry.rest) or (entry.definition and change["sign"] != "+"):
            raise WordFileError(f"{place} must change one word; begin a comment with #")
        is_wanted[entry.word] = change["sign"] == "+"
        if entry.definition:
            definitions[entry.word] = entry.definition

    absent = {word for word, wanted in is_wanted.items() if not wanted}
    absent.difference_update(words)
    added = sorted(word for word, wanted in is_wanted.items() if wanted)
    packed = Packed.of(merge((word for word in words if word not in is_wanted), added))
    if not packed.word_count:
        raise WordFileError(f"{path}: it removes every word of the list")
    warnings = [words.warning] if words.warning else []
    if not is_wanted:
        warnings.append(f"{path}: the file has no changes")
    if absent:
        warnings.append(
            f"{path}: the list does not have {counted(len(absent), 'word')} to remove"
            f" ({', '.join(sorted(absent)[:10])})"
        )
    return WordList(packed, definitions, "; ".join(warnings) or None, words.traits, words.made_from)
