"""Reads a `--rules` file: crossword rule sets by name, as JSON."""

import json
from pathlib import Path
from string import ascii_uppercase

from ai_svc.engine import BadPosition
from ai_svc.fields import Fields
from letterhall.rules import BLANK, RULE_SETS, Json, Rows, RuleSet
from letterhall.rules.crossword import SIZE, CrosswordRules
from letterhall.text_files import TextFileError, read_text, split_lines

MAX_BYTES = 2**20
MAX_POINTS = 100
MAX_BINGO = 1000
MAX_TILES = 1000


class RuleFileError(ValueError):
    """The message is one line, and names the file."""


def read_rule_sets(path: Path | None) -> dict[str, RuleSet]:
    """Our three games, and those of the file."""
    if path is None:
        return dict(RULE_SETS)
    try:
        text = "\n".join(split_lines(read_text(path, MAX_BYTES))).replace("\xa0", " ")
        data = json.loads(text, object_pairs_hook=_without_repeats)
        if not isinstance(data, dict) or not data or "layout" in data:
            raise ValueError('expected rule sets by name, as in {"classic": {"layout": ...}}.')
        return {**RULE_SETS, **{name: _rule_set(name, given) for name, given in data.items()}}
    except TextFileError as error:
        raise RuleFileError(str(error)) from error
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise RuleFileError(f"{path}, {where}: not valid JSON: {error.msg}.") from error
    except RecursionError as error:
        raise RuleFileError(f"{path}: nested too deeply.") from error
    except ValueError as error:
        raise RuleFileError(f"{path}: {error}") from error


def read_layout(fields: Fields) -> Rows:
    meaning = f"{SIZE} of the marks . d t D T"
    layout = fields.texts("layout", f"[.dtDT]{{{SIZE}}}", meaning, up_to=SIZE)
    if len(layout) != SIZE:
        raise BadPosition(f"`layout` must have {SIZE} rows.")
    return layout


def _rule_set(name: str, given: object) -> CrosswordRules:
    try:
        if name in RULE_SETS:
            raise ValueError("that is the name of a built-in game; choose another.")
        if not isinstance(given, dict):
            raise ValueError("expected an object with `layout`, `values` and `bingo`.")
        fields = Fields(given)
        layout = read_layout(fields)
        values = _by_tile(given, "values", MAX_POINTS)
        if values.pop(BLANK, 0):
            raise ValueError("a blank scores 0.")
        if missing := [letter for letter in ascii_uppercase if letter not in values]:
            raise ValueError(f"`values` lacks {', '.join(missing)}.")
        tiles = _by_tile(given, "tiles", MAX_TILES) if "tiles" in fields else {}
        if sum(tiles.values()) > MAX_TILES:
            raise ValueError(f"`tiles` may add up to {MAX_TILES:,} at most.")
        bingo = fields.number("bingo", 0, MAX_BINGO)
    except ValueError as error:
        raise ValueError(f"rule set {name[:40]!r}: {error}") from error
    return CrosswordRules(name, name, {"standard": layout}, values, bingo, tiles)


def _by_tile(given: Json, key: str, most: int) -> dict[str, int]:
    numbers = given.get(key)
    tiles = {*ascii_uppercase, *ascii_uppercase.lower(), BLANK}
    if not isinstance(numbers, dict) or not tiles.issuperset(numbers):
        raise ValueError(f"`{key}` must give numbers for the letters A to Z, with ? for the blank.")
    fields = Fields(_without_repeats([(f"{key}.{t.upper()}", n) for t, n in numbers.items()]))
    return {t: fields.number(f"{key}.{t}", 0, most) for t in sorted(map(str.upper, numbers))}


def _without_repeats(pairs: list[tuple[str, object]]) -> Json:
    data: Json = {}
    for key, value in pairs:
        if key in data and data[key] != value:
            raise ValueError(f"{key[:40]!r} is given twice, with different values.")
        data[key] = value
    return data
