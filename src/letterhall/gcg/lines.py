"""The syntax of GCG: pragmas that begin with # and events that begin with >."""

import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from letterhall.gcg.notation import COORDINATES
from letterhall.gcg.record import GcgError
from letterhall.text_files import split_lines

MAX_EVENT_LENGTH = 1000
_MAY_RUN_ON = ("note", "description", "title", "comment")

_PRAGMA = re.compile(r"#(\S*)\s*(.*)", re.DOTALL)
_EVENT = re.compile(
    r">\s*(?P<nickname>[^\s:][^:]*?)\s*:\s*(?P<what>\S.*?) "
    r"(?P<points>\+?-?[0-9]{1,5}) (?P<total>-?[0-9]{1,6})(?: .*)?"
)
_LETTER = r"[^\W\d_]"
_TILE = rf"(?:{_LETTER}|[?_])"
_RACK = re.compile(rf"{_TILE}{{1,7}}")


class Kind(Enum):
    PLAY = auto()
    SWAP = auto()
    PASS = auto()
    WITHDRAWAL = auto()
    ADJUSTMENT = auto()


_KINDS = {
    Kind.PLAY: re.compile(rf"(?:{COORDINATES.pattern}) (?:{_LETTER}|[.()])+"),
    Kind.SWAP: re.compile(rf"-(?:{_TILE}{{1,7}}|[1-7])"),
    Kind.PASS: re.compile("-0?"),
    Kind.WITHDRAWAL: re.compile("--"),
    # (challenge), (time), or the tiles left at the end.
    Kind.ADJUSTMENT: re.compile(rf"\({_TILE}*\)"),
}


class Pragma(NamedTuple):
    line: int
    name: str
    text: str


class Event(NamedTuple):
    line: int
    nickname: str
    rack: str
    kind: Kind
    what: str
    points: int
    total: int


def parse_lines(text: str) -> Iterator[Pragma | Event]:
    in_free_text = False
    for number, line in enumerate(split_lines(text), start=1):
        line = " ".join(line.split())
        if pragma := _PRAGMA.fullmatch(line):
            in_free_text = pragma[1].lower() in _MAY_RUN_ON
            yield Pragma(number, pragma[1].lower(), pragma[2])
        elif line.startswith(">"):
            in_free_text = False
            yield _event(number, line)
        elif line and not in_free_text:
            raise GcgError(number, f"a line must begin with > or #, unlike {line[:40]!r}")


def nickname_key(nickname: str) -> str:
    """What two spellings of one nickname have in common."""
    return unicodedata.normalize("NFD", nickname).casefold()


def _event(number: int, line: str) -> Event:
    # A word processor turns a hyphen into a minus sign or a dash.
    plain = re.sub("[\u2212\u2013]", "-", line[:MAX_EVENT_LENGTH]).replace("\u2014", "--")
    plain = unicodedata.normalize("NFC", plain)
    if event := _EVENT.fullmatch(plain):
        first, _, rest = event["what"].partition(" ")
        rack, what = (first, rest) if _RACK.fullmatch(first) else ("", event["what"])
        points, total = int(event["points"].removeprefix("+")), int(event["total"])
        for kind, pattern in _KINDS.items():
            if pattern.fullmatch(what):
                return Event(number, event["nickname"], rack, kind, what, points, total)
    raise GcgError(
        number,
        f"cannot read {line[:70]!r}; a play looks like '>Ann: DINNVWY 8D WINDY +32 32', "
        "with a rack of up to 7 tiles, each one letter, such as A to Z",
    )
