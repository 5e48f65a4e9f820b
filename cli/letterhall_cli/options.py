"""Turns the fields of a settings dataclass into flags and `LETTERHALL_*` variables."""

import dataclasses
import math
import os
from collections.abc import Callable
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

import click

from letterhall.runtime.settings import variable


class _CommaSeparated(click.types.StringParamType):
    """In a variable, commas part the values of a flag that may be repeated."""

    def __init__(self, parse: Callable[[str], str] | None) -> None:
        self._parse = parse or str

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._parse(super().convert(value, param, ctx))
        except ValueError as error:
            self.fail(str(error), param, ctx)

    def split_envvar_value(self, rv: str) -> list[str]:
        return [value.strip() for value in rv.split(",") if value.strip()]


class _FiniteRange(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        return number if math.isfinite(number) else self.fail(f"{value} is no number.", param, ctx)


def path(text: str | Path) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 (pathlib raises on an unknown user)


def options_of(settings: type[Any]) -> list[click.Parameter]:
    """A flag for each field that `setting` made."""
    types = get_type_hints(settings)
    return [_option(f, types[f.name]) for f in dataclasses.fields(settings) if "help" in f.metadata]


def _option(field: dataclasses.Field[Any], kind: Any) -> click.Option:
    if get_origin(kind) is UnionType:
        (kind,) = set(get_args(kind)) - {NoneType}
    flag = field.name.replace("_", "-")
    can_be_turned_off = kind is bool and field.default
    return click.Option(
        [f"--{flag}/--no-{flag}" if can_be_turned_off else f"--{flag}"],
        type=_click_type(kind, *(field.metadata[key] for key in ("parse", "minimum", "maximum"))),
        is_flag=kind is bool or None,
        multiple=get_origin(kind) is tuple,
        default=field.default,
        envvar=variable(field.name),
        help=field.metadata["help"],
        metavar=field.metadata["metavar"],
        show_default=True,
        show_envvar=True,
    )


def _click_type(kind: Any, parse: Any, minimum: Any, maximum: Any) -> Any:
    if get_origin(kind) is tuple:
        return _CommaSeparated(parse)
    if parse:
        return parse
    if get_origin(kind) is Literal:
        return click.Choice(get_args(kind), case_sensitive=False)
    if kind is Path:
        return path
    if kind in (int, float) and (minimum, maximum) != (None, None):
        return (click.IntRange if kind is int else _FiniteRange)(minimum, maximum)
    return kind
