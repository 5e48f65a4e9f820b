"""Reads a `--rules` file: crossword rule sets by name, as JSON."""

import json
from pathlib import Path
from typing import Annotated, Any

from msgspec import Struct, defstruct, structs

from ai_svc.crossword.lines import MAX_TILES, read_layout
from ai_svc.engine.shapes import parse, whole
from letterhall.rules import BLANK, CLASSIC, ENGLISH, RULE_SETS, Alphabet, Json, RuleSet
from letterhall.rules.crossword import CrosswordRules
from letterhall.text_files import TextFileError, read_text, split_lines

MAX_BYTES = 2**20
MAX_POINTS = 100
MAX_BINGO = 1000


class _Bonus(Struct):
    bingo: Annotated[int, whole(0, MAX_BINGO)]


class RuleFileError(ValueError):
    """The message is one line, and names the file."""


def read_rule_sets(path: Path | None, alphabet: Alphabet = ENGLISH) -> dict[str, RuleSet]:
    """Our games, and those of the file. Its own `classic` takes the place of ours."""
    if path is None:
        return dict(RULE_SETS)
    try:
        text = "\n".join(split_lines(read_text(path, MAX_BYTES))).replace("\xa0", " ")
        data = json.loads(text, object_pairs_hook=_without_repeats)
        if not isinstance(data, dict) or not data or "layout" in data:
            raise ValueError('expected rule sets by name, as in {"classic": {"layout": ...}}.')
        return {
            **RULE_SETS,
            **{name: _rule_set(name, given, alphabet) for name, given in data.items()},
        }
    except TextFileError as error:
        raise RuleFileError(str(error)) from error
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise RuleFileError(f"{path}, {where}: not valid JSON: {error.msg}.") from error
    except RecursionError as error:
        raise RuleFileError(f"{path}: nested too deeply.") from error
    except ValueError as error:
        raise RuleFileError(f"{path}: {error}") from error


def _rule_set(name: str, given: object, alphabet: Alphabet) -> CrosswordRules:
    try:
        if name in RULE_SETS and name != CLASSIC.name:
            raise ValueError("that is the name of a built-in game; choose another.")
        if not isinstance(given, dict):
            raise ValueError("expected an object with `layout`, `values` and `bingo`.")
        layout = read_layout(given)
        values = _by_tile(given, "values", MAX_POINTS, alphabet.letters)
        if values.pop(BLANK, 0):
            raise ValueError("a blank scores 0.")
        if missing := [letter for letter in alphabet.letters if letter not in values]:
            raise ValueError(f"`values` lacks {', '.join(missing)}.")
        tiles = (
            _by_tile(given, "tiles", MAX_TILES, alphabet.letters)
            if given.get("tiles") is not None
            else {}
        )
        if sum(tiles.values()) > MAX_TILES:
            raise ValueError(f"`tiles` may add up to {MAX_TILES:,} at most.")
        bingo = parse(given, _Bonus).bingo
    except ValueError as error:
        raise ValueError(f"rule set {name[:40]!r}: {error}") from error
    return CrosswordRules(name, name, {"standard": layout}, values, bingo, tiles, alphabet=alphabet)


def _by_tile(given: Json, key: str, most: int, letters: str) -> dict[str, int]:
    numbers = given.get(key)
    tiles = {*letters, *letters.lower(), BLANK}
    if not isinstance(numbers, dict) or not tiles.issuperset(numbers):
        named = "A to Z" if letters == ENGLISH.letters else letters
        raise ValueError(
            f"`{key}` must give numbers for the letters {named}, with ? for the blank."
        )
    by_key = _without_repeats([(f"{key}.{tile.upper()}", n) for tile, n in numbers.items()])
    names = {f"tile_{place}": name for place, name in enumerate(sorted(by_key))}
    number: Any = Annotated[int, whole(0, most)]
    checked = parse(by_key, defstruct("Numbers", [(name, number) for name in names], rename=names))
    return {names[field][-1]: value for field, value in structs.asdict(checked).items()}


def _without_repeats(pairs: list[tuple[str, object]]) -> Json:
    data: Json = {}
    for key, value in pairs:
        if key in data and data[key] != value:
            raise ValueError(f"{key[:40]!r} is given twice, with different values.")
        data[key] = value
    return data
