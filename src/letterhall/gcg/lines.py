"""The syntax of GCG: pragmas that begin with # and events that begin with >."""

import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from letterhall.gcg.notation import COORDINATES
from letterhall.gcg.record import GcgError
from letterhall.gcg.slips import Slips
from letterhall.sentences import say
from letterhall.text_files import split_lines

MAX_EVENT_LENGTH = 1000
_MAY_RUN_ON = ("note", "description", "title", "comment")

_PRAGMA = re.compile(r"#(\S*)\s*(.*)", re.DOTALL)
_LETTER = r"[^\W\d_]"
_TILE = rf"(?:{_LETTER}|[?_])"


class Kind(Enum):
    PLAY = auto()
    SWAP = auto()
    PASS = auto()
    WITHDRAWAL = auto()
    ADJUSTMENT = auto()


_KINDS = {
    Kind.PLAY: rf"(?:{COORDINATES.pattern}) (?:{_LETTER}|[.()])+",
    Kind.SWAP: rf"-(?:{_TILE}{{1,7}}|[1-7])",
    Kind.PASS: "-0?",
    Kind.WITHDRAWAL: "--",
    # (challenge), (time), or the tiles left at the end.
    Kind.ADJUSTMENT: r"\([^()]*\)",
}
_WHO_AND_WHAT = (
    r">\s*(?P<nickname>[^\s:][^:]*?)\s*:\s*(?:(?P<rack>[^\s(-]\S*) )??(?:"
    + "|".join(f"(?P<{kind.name}>{pattern})" for kind, pattern in _KINDS.items())
    + ")"
)
_POINTS, _TOTAL = r" (?P<points>\+?-?[0-9]{1,5})", r" (?P<total>-?[0-9]{1,6})"
_EVENT = re.compile(rf"{_WHO_AND_WHAT}(?:{_POINTS}(?:{_TOTAL}(?: .*)?)?)?")
_LOOSE_EVENT = re.compile(rf"{_WHO_AND_WHAT}(?:{_POINTS}| \S+)?(?:{_TOTAL})?(?: .*)?")
# Coordinates, or points gained.
_MAY_BE_A_PLAY = re.compile(rf"(?<!\S)(?:(?:{COORDINATES.pattern})(?!\S)|\+0*[1-9])")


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
    # None where the line does not give them.
    points: int | None
    total: int | None


def parse_lines(text: str, slips: Slips | None = None) -> Iterator[Pragma | Event]:
    slips = slips or Slips(lenient=False)
    in_free_text = False
    for number, line in enumerate(split_lines(text), start=1):
        line = " ".join(line.split())
        if pragma := _PRAGMA.fullmatch(line):
            in_free_text = pragma[1].lower() in _MAY_RUN_ON
            yield Pragma(number, pragma[1].lower(), pragma[2])
        elif line.startswith(">"):
            in_free_text = False
            if event := _event(number, line, slips):
                yield event
        elif line and not in_free_text:
            start = repr(line[:40])
            slips.object(number, say("a line must begin with > or #, unlike {text}", text=start))
            if event := _read(number, f">{line}", _EVENT):
                yield event


def nickname_key(nickname: str) -> str:
    """What two spellings of one nickname have in common."""
    return unicodedata.normalize("NFD", nickname).casefold()


def _event(number: int, line: str, slips: Slips) -> Event | None:
    """None for a line that a lenient reader can do without, since it lays no tiles."""
    event = _read(number, line, _EVENT)
    if event and (event.points is not None or event.kind in (Kind.SWAP, Kind.PASS)):
        return event
    if slips.lenient:
        if event := _read(number, line, _LOOSE_EVENT):
            slips.warn(number, say("the score or total cannot be read"))
            return event
        if not _MAY_BE_A_PLAY.search(_plain(line).partition(":")[2] or line):
            slips.warn(number, say("it cannot be read, and is left out"))
            return None
    raise GcgError(
        number,
        f"cannot read {line[:70]!r}; a play looks like '>Ann: DINNVWY 8D WINDY +32 32', "
        "with a rack of up to 7 tiles, each one letter, such as A to Z",
    )


def _read(number: int, line: str, pattern: re.Pattern[str]) -> Event | None:
    if not (found := pattern.fullmatch(_plain(line))):
        return None
    kind = next(kind for kind in Kind if found[kind.name])
    points, total = (
        int(text.removeprefix("+")) if text else None for text in found.group("points", "total")
    )
    return Event(
        number, found["nickname"], found["rack"] or "", kind, found[kind.name], points, total
    )


def _plain(line: str) -> str:
    # A word processor turns a hyphen into a minus sign or a dash.
    plain = re.sub("[\u2212\u2013]", "-", line[:MAX_EVENT_LENGTH]).replace("\u2014", "--")
    return unicodedata.normalize("NFC", plain)
