"""Reads the fields of a position given as JSON, and says which one is wrong."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from ai_svc.engine import BadPosition
from letterhall.rules import Rows


class Fields:
    """A null field counts as absent. A field with no default is required."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        self._data = data

    def __contains__(self, key: str) -> bool:
        return self._data.get(key) is not None

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        value = self._get(key, default)
        if not isinstance(value, str) or value not in choices:
            raise BadPosition(f"`{key}` must be one of {', '.join(choices)}.")
        return value

    def number(self, key: str, least: int, most: int, default: int | None = None) -> int:
        value = self._get(key, default)
        if not _is_whole(value, least, most):
            raise BadPosition(f"`{key}` must be a whole number from {least:,} to {most:,}.")
        return int(value)

    def numbers(self, key: str, least: int, most: int, *, up_to: int) -> tuple[int, ...]:
        """Empty if absent."""
        values = self._list(key, up_to, [])
        if not all(_is_whole(value, least, most) for value in values):
            raise BadPosition(f"`{key}` must list whole numbers from {least:,} to {most:,}.")
        return tuple(map(int, values))

    def text(self, key: str, pattern: str, meaning: str) -> str:
        value = self._get(key, None)
        if not isinstance(value, str) or not re.fullmatch(pattern, value):
            raise BadPosition(f"`{key}` must be {meaning}.")
        return value

    def texts(
        self, key: str, pattern: str, meaning: str, *, up_to: int, default: Rows | None = None
    ) -> Rows:
        values, matches = self._list(key, up_to, default), re.compile(pattern).fullmatch
        for place, value in enumerate(values, start=1):
            if not isinstance(value, str) or not matches(value):
                raise BadPosition(f"Item {place} of `{key}` must be {meaning}.")
        return tuple(values)

    def _list(self, key: str, up_to: int, default: object) -> Collection[Any]:
        values = self._get(key, default)
        if not isinstance(values, list | tuple) or len(values) > up_to:
            raise BadPosition(f"`{key}` must be a list of at most {up_to:,} items.")
        return values

    def _get(self, key: str, default: object) -> Any:
        if key in self:
            return self._data[key]
        if default is None:
            raise BadPosition(f"`{key}` is missing.")
        return default


def _is_whole(value: object, least: int, most: int) -> bool:
    """JSON has one kind of number, so 200.0 is whole."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return False
    return least <= value <= most and value % 1 == 0
