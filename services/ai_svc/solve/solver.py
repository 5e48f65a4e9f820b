"""`letterhall solve`: a JSON line in, a JSON line out."""

import io
import time
from collections.abc import Iterator
from random import Random
from typing import Annotated

import orjson
from msgspec import Struct

from ai_svc.analysis.study import MAX_MOVES, analyse
from ai_svc.computer import Computer
from ai_svc.crossword.lines import Rack
from ai_svc.engine import BadPosition
from ai_svc.engine.budget import Budget
from ai_svc.engine.shapes import one_of, parse, whole
from letterhall import wire
from letterhall.levels import Level
from letterhall.rules import Json, action_to_json
from letterhall.text_files import encoding_of

MAX_LINE_LENGTH = 2**20
SAMPLE_BYTES = 256
MAX_MS = 3_600_000
MOVE_MS = 1000
LISTED_MOVES = 10
ENDGAME_MS = 60_000
# `ms` is CPU time, but a busy machine may stretch it only so far.
STRETCH = 1.5


class _Question(Struct):
    ask: Annotated[str, one_of(("count", "move", "endgame", "analyse"))]


class _MoveQuestion(Struct):
    level: Annotated[str, one_of(tuple(Level))]
    seed: Annotated[int, whole(0, 2**53)] = 0
    ms: Annotated[int, whole(0, MAX_MS)] = MOVE_MS


class _EndgameQuestion(Struct):
    opponent_rack: Rack | None = None
    ms: Annotated[int, whole(0, MAX_MS)] = ENDGAME_MS


class _AnalysisQuestion(Struct):
    count: Annotated[int, whole(1, MAX_MOVES)] = LISTED_MOVES
    ms: Annotated[int, whole(0, MAX_MS)] = MOVE_MS


def answers(computer: Computer, source: io.BufferedReader) -> Iterator[bytes]:
    """An answer for each line that is not blank, as soon as that line has come."""
    for number, text in enumerate(_lines(source), start=1):
        if text is None:
            reply = _error(
                "too_large", f"A line has at most {MAX_LINE_LENGTH:,} characters.", number
            )
        elif text := text.strip("\ufeff\u200b\x1a\xa0 \t\n"):
            try:
                reply = answer(computer, _parsed(text))
            except BadPosition as error:
                reply = _error("bad_request", str(error), number)
        else:
            continue
        yield orjson.dumps(reply, option=orjson.OPT_APPEND_NEWLINE)


def answer(computer: Computer, line: Json) -> Json:
    ask = parse(line, _Question).ask
    if ask == "analyse":
        return _analysis(computer, line)
    position = computer.read(line)
    engine = computer.engine(position.rules)
    if ask == "count":
        return engine.count(position)

    if line.get("ms") is not None:
        engine.warm()  # A first move's preparations are not its thinking.
    if ask == "move":
        move = parse(line, _MoveQuestion)
        # The same question gets the same luck, wherever it stands in the input.
        rng = Random(f"{move.seed} {position.fingerprint}")
        action = engine.choose(position, Level(move.level), _budget(move.ms), rng)
        return {"action": action_to_json(action)}

    end = parse(line, _EndgameQuestion)
    rack = end.opponent_rack and end.opponent_rack.upper()
    action, spread, exact = engine.endgame(position, rack, _budget(end.ms))
    return {"action": action_to_json(action), "spread": spread, "exact": exact}


def _analysis(computer: Computer, line: Json) -> Json:
    asked = parse(line, _AnalysisQuestion)
    position = computer.read_for_study(line | {"values": None, "tile_counts": None})
    engine = computer.engine(position.rules)
    engine.study(position, 1, Budget(0), None)  # A first study's preparations are not its thinking.
    analysis = wire.to_json(analyse(computer, position, _budget(asked.ms), count=asked.count))
    return {key: analysis[key] for key in ("moves", "line", "exact", "settled", "deals")}


def _budget(ms: int) -> Budget:
    return Budget(ms / 1000, time.monotonic() + STRETCH * ms / 1000)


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
    start = source.peek(SAMPLE_BYTES)[:SAMPLE_BYTES]
    # JSON has no zero bytes unless its characters are wide. A sample must end between two.
    encoding = (b"\0" in start and encoding_of(start[: len(start) // 4 * 4])) or "utf-8"
    text = io.TextIOWrapper(source, encoding, errors="replace")
    while line := text.readline(MAX_LINE_LENGTH + 1):
        if len(line) <= MAX_LINE_LENGTH or line.endswith("\n"):
            yield line
            continue
        while line and not line.endswith("\n"):
            line = text.readline(MAX_LINE_LENGTH)
        yield None
