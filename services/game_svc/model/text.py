"""What players may write. It is stored as they wrote it, and escaped where it is shown."""

import unicodedata
from typing import NamedTuple

from game_svc.model.errors import bad_request
from letterhall.sentences import Sentence, say

MAX_NAME_LENGTH = 50
MAX_CHAT_LENGTH = 500
MAX_WELCOME_LENGTH = 2000

_CONTROLS = {"Cc", "Cs", "Zl", "Zp"}
# Characters that draw nothing, though Unicode does not class them as formatting.
_INVISIBLE = {
    *"\u034f\u115f\u1160\u17b4\u17b5\u180b\u180c\u180d\u180f\u2800\u3164\uffa0",
    *map(chr, range(0xFE00, 0xFE10)),
    *map(chr, range(0xE0100, 0xE01F0)),
}


class _LineKind(NamedTuple):
    max_length: int
    too_long: Sentence
    has_controls: Sentence
    empty: Sentence


_NAME = _LineKind(
    MAX_NAME_LENGTH,
    say("A name may have at most {most} characters.", most=MAX_NAME_LENGTH),
    say("A name may not hold control characters."),
    say("A name may not be empty."),
)
_LABEL = _LineKind(
    MAX_NAME_LENGTH,
    say("A label may have at most {most} characters.", most=MAX_NAME_LENGTH),
    say("A label may not hold control characters."),
    say("A label may not be empty."),
)
_MESSAGE = _LineKind(
    MAX_CHAT_LENGTH,
    say("A message may have at most {most} characters.", most=MAX_CHAT_LENGTH),
    say("A message may not hold control characters."),
    say("A message may not be empty."),
)
_REASON = _LineKind(
    MAX_CHAT_LENGTH,
    say("A reason may have at most {most} characters.", most=MAX_CHAT_LENGTH),
    say("A reason may not hold control characters."),
    say("A reason may not be empty."),
)


def name(text: str) -> str:
    return _line(text, _NAME)


def label(text: str) -> str:
    return _line(text, _LABEL)


def chat(text: str) -> str:
    return _line(_unbroken(text), _MESSAGE)


def reason(text: str) -> str:
    return _line(_unbroken(text), _REASON)


def welcome(text: str) -> str:
    """It keeps its line breaks."""
    lines = [line.strip() for line in text.replace("\t", " ").strip().splitlines()]
    too_long = say("The welcome text may have at most {most} characters.", most=MAX_WELCOME_LENGTH)
    _line(" ".join(lines), _MESSAGE._replace(max_length=MAX_WELCOME_LENGTH, too_long=too_long))
    return "\n".join(lines)


def name_key(text: str) -> str:
    """The same for names that differ only in case, width, spacing or invisible characters."""
    visible = "".join(c for c in text if c not in _INVISIBLE and unicodedata.category(c) != "Cf")
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    return " ".join(folded.split())


def _unbroken(text: str) -> str:
    """Pasted line breaks and tabs become spaces."""
    return " ".join(text.replace("\t", " ").splitlines())


def _line(text: str, kind: _LineKind) -> str:
    """One trimmed line with something to see in it."""
    text = text.strip()
    if len(text) > kind.max_length:
        raise bad_request(kind.too_long)
    if any(unicodedata.category(character) in _CONTROLS for character in text):
        raise bad_request(kind.has_controls)
    if not name_key(text):
        raise bad_request(kind.empty)
    return text
