"""The English words that are newer than ENABLE."""

import re
from collections.abc import Mapping

from tools.word_data.curated import curated_words

_LISTS = re.compile(r".*/(?:english|american|british(?:_z)?)-words\.(\d+)")
_SPELL_CHECKER_SIZE = 60


def modern_words(scowl: Mapping[str, bytes]) -> set[str]:
    """SCOWL's lower-case words, as far as a spell checker takes them, corrected."""
    listed = {
        word
        for path, content in scowl.items()
        if (size := _LISTS.fullmatch(path)) and int(size[1]) <= _SPELL_CHECKER_SIZE
        for word in re.findall(r"(?m)^[a-z]{2,}$", content.decode())
    }
    return listed - curated_words("modern/removed.txt") | curated_words("modern/added.txt")
