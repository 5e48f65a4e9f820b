"""A group of commands that imports only the one that is run."""

from collections.abc import Callable
from typing import Any

import click


class LazyGroup(click.Group):
    """`summaries` gives each command's line of help, and `load` makes a command from its name."""

    def __init__(
        self, *, summaries: dict[str, str], load: Callable[[str], click.Command], **options: Any
    ) -> None:
        super().__init__(**options)
        self._summaries = summaries
        self._load = load

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._summaries)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self._load(cmd_name) if cmd_name in self._summaries else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(self._summaries.items()))
