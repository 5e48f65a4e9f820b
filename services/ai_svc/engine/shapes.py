"""Checks JSON against a msgspec `Struct`, and words a fault from the field's own description."""

import re
from collections.abc import Collection, Iterable
from typing import TypeVar

import msgspec
from msgspec import Meta, Struct

from ai_svc.engine.interface import BadPosition
from letterhall.rules import Alphabet, Json

Shape = TypeVar("Shape", bound=Struct)

LETTER = r"[^\W\d_]"
"""A pattern for one letter of any alphabet."""


def whole(least: int, most: int) -> Meta:
    return Meta(ge=least, le=most, description=_whole_number(least, most))


def matching(pattern: str, meaning: str) -> Meta:
    return Meta(pattern=rf"\A(?:{pattern})\Z", description=meaning)


def one_of(choices: Collection[str]) -> Meta:
    return matching("|".join(map(re.escape, choices)), f"one of {', '.join(choices)}")


def up_to(most: int) -> Meta:
    return Meta(max_length=most, description=f"a list of at most {most:,} items")


def parse(data: Json, shape: type[Shape]) -> Shape:
    """A null field counts as absent, and unknown fields are ignored."""
    keys = shape.__struct_encode_fields__
    given = {key: _tidied(data[key]) for key in keys if data.get(key) is not None}
    try:
        return msgspec.convert(given, shape)
    except msgspec.ValidationError as error:
        raise BadPosition(_explained(str(error), shape)) from None


def check_range(key: str, value: int, least: int, most: int) -> int:
    """For a range that depends on other fields."""
    if not least <= value <= most:
        raise BadPosition(f"`{key}` must be {_whole_number(least, most)}.")
    return value


def check_choice(key: str, value: object, choices: Collection[str]) -> str:
    """For choices that depend on other fields, or on a rule file."""
    if value is None:
        raise BadPosition(f"`{key}` is missing.")
    if not isinstance(value, str) or value not in choices:
        raise BadPosition(f"`{key}` must be one of {', '.join(choices)}.")
    return value


def check_letters(key: str, texts: Iterable[str], alphabet: Alphabet) -> None:
    """Marks such as . and ? are for the field's pattern to judge."""
    known = alphabet.letters + alphabet.letters.lower() + ".?#"
    if foreign := "".join(texts).strip(known):
        raise BadPosition(
            f"`{key}` has {foreign[0]!r}, which is none of the letters {alphabet.letters}."
        )


def _whole_number(least: int, most: int) -> str:
    return f"a whole number from {least:,} to {most:,}"


def _tidied(value: object) -> object:
    """JSON has one kind of number, so 200.0 is whole."""

    def number(item: object) -> object:
        return int(item) if isinstance(item, float) and item.is_integer() else item

    return list(map(number, value)) if isinstance(value, list) else number(value)


def _explained(complaint: str, shape: type[Struct]) -> str:
    place = re.search(r" - at `\$\.(.+?)(?:\[(\d+)\])?`$", complaint)
    if not place:
        return re.sub(r"Object missing required field (`.+`)", r"\1 is missing.", complaint)
    key, index = place.groups()
    field = msgspec.json.schema(shape)["$defs"][shape.__name__]["properties"][key]
    field = next(each for each in field.get("anyOf", [field]) if "description" in each)
    if index:
        return f"Item {int(index) + 1} of `{key}` must be {field['items']['description']}."
    return f"`{key}` must be {field['description']}."
