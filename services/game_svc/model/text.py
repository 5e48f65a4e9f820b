"""What players may write. It is stored as they wrote it, and escaped where it is shown."""

import unicodedata

from game_svc.model.errors import bad_request
from letterhall.sentences import say

MAX_NAME_LENGTH = 50
MAX_CHAT_LENGTH = 500

_CONTROLS = {"Cc", "Cs", "Zl", "Zp"}
# Characters that draw nothing, though Unicode does not class them as formatting.
_INVISIBLE = {
    *"\u034f\u115f\u1160\u17b4\u17b5\u180b\u180c\u180d\u180f\u2800\u3164\uffa0",
    *map(chr, range(0xFE00, 0xFE10)),
    *map(chr, range(0xE0100, 0xE01F0)),
}


def line(text: str, what: str, max_length: int) -> str:
    """One trimmed line with something to see in it. `what` names it in a refusal."""
    text = text.strip()
    if len(text) > max_length:
        raise bad_request(
            say(
                "{what} may have at most {max_length} characters.", what=what, max_length=max_length
            )
        )
    if any(unicodedata.category(character) in _CONTROLS for character in text):
        raise bad_request(say("{what} may not hold control characters.", what=what))
    if not name_key(text):
        raise bad_request(say("{what} may not be empty.", what=what))
    return text


def name(text: str) -> str:
    return line(text, "A name", MAX_NAME_LENGTH)


def chat(text: str) -> str:
    """Pasted line breaks and tabs become spaces."""
    return line(" ".join(text.replace("\t", " ").splitlines()), "A message", MAX_CHAT_LENGTH)


def name_key(text: str) -> str:
    """The same for names that differ only in case, width, spacing or invisible characters."""
    visible = "".join(c for c in text if c not in _INVISIBLE and unicodedata.category(c) != "Cf")
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    return " ".join(folded.split())
