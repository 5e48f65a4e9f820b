"""`letterhall solve`: a JSON line in, a JSON line out."""

import codecs
import io
import time
from collections.abc import Iterator
from random import Random

import orjson

from ai_svc import crossword
from ai_svc.budget import Budget
from ai_svc.computer import Computer, Position
from ai_svc.crossword_lines import read_rack
from ai_svc.engine import BadPosition
from ai_svc.fields import Fields
from letterhall.levels import Level
from letterhall.rules import Json, action_to_json
from letterhall.text_files import wide_encoding

LONGEST_LINE = 2**20
MAX_MS = 3_600_000
MOVE_MS = 1000
ENDGAME_MS = 60_000
# `ms` is CPU time, but a busy machine may stretch it only so far.
STRETCH = 1.5


def answers(computer: Computer, source: io.BufferedReader) -> Iterator[bytes]:
    """An answer for each line that is not blank, as soon as that line has come."""
    for number, text in enumerate(_lines(source), start=1):
        if text is None:
            reply = _error("too_large", f"A line has at most {LONGEST_LINE:,} characters.", number)
        elif text := text.strip("\ufeff\u200b\x1a\xa0 \t\n"):
            try:
                reply = answer(computer, _parsed(text))
            except BadPosition as error:
                reply = _error("bad_request", str(error), number)
        else:
            continue
        yield orjson.dumps(reply, option=orjson.OPT_APPEND_NEWLINE)


def answer(computer: Computer, line: Json) -> Json:
    fields = Fields(line)
    ask = fields.choice("ask", ("count", "move", "endgame"))
    position = computer.read(line)
    engine = computer.engine(position)
    if ask == "count":
        return engine.count(position)

    if "ms" in fields:
        engine.warm()  # A first move's preparations are not its thinking.
    if ask == "move":
        level = Level(fields.choice("level", _LEVELS))
        rng = _seeded(position, fields.number("seed", 0, 2**53, default=0))
        return {
            "action": action_to_json(engine.choose(position, level, _budget(fields, MOVE_MS), rng))
        }

    if not isinstance(position, crossword.Position):
        raise BadPosition("Only crosswords have an `endgame`.")
    opponent_rack = read_rack(fields, "opponent_rack")
    action, spread, exact = computer.crossword.endgame(
        position, opponent_rack, _budget(fields, ENDGAME_MS)
    )
    return {"action": action_to_json(action), "spread": spread, "exact": exact}


_LEVELS = tuple(level.value for level in Level)


def _budget(fields: Fields, default_ms: int) -> Budget:
    seconds = fields.number("ms", 0, MAX_MS, default=default_ms) / 1000
    return Budget(seconds, time.monotonic() + STRETCH * seconds)


def _seeded(position: Position, seed: int) -> Random:
    """The same question gets the same luck, wherever it stands in the input."""
    mover = position.rack if isinstance(position, crossword.Position) else position.owners
    return Random(f"{seed} {position.board} {mover}")


def _parsed(text: str) -> Json:
    try:
        line = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise BadPosition(f"Not valid JSON at column {error.colno}: {error.msg}.") from error
    if not isinstance(line, dict):
        raise BadPosition("A line must be a JSON object.")
    return line


def _error(code: str, message: str, line: int) -> Json:
    return {"error": {"code": code, "message": message, "line": line}}


def _lines(source: io.BufferedReader) -> Iterator[str | None]:
    """None stands for a line that is too long, and is never held whole."""
    encoding = wide_encoding(source.peek(len(codecs.BOM_UTF32))) or "utf-8"
    text = io.TextIOWrapper(source, encoding, errors="replace")
    while line := text.readline(LONGEST_LINE + 1):
        if len(line) <= LONGEST_LINE or line.endswith("\n"):
            yield line
            continue
        while line and not line.endswith("\n"):
            line = text.readline(LONGEST_LINE)
        yield None
