"""Write the reference part of docs/command-line.md from the commands themselves."""

import inspect
from collections.abc import Iterator
from pathlib import Path

import click

from letterhall.runtime.settings import data_directory
from letterhall_cli.main import letterhall

PAGE = Path(__file__).parents[1] / "docs" / "command-line.md"
MARKER = "<!-- `make reference` writes the rest of this page from the commands themselves. -->"
DATA_DIR = str(data_directory().default)  # type: ignore[attr-defined]


def commands(context: click.Context) -> Iterator[click.Context]:
    """A context for each command that can be run, however deep."""
    group = context.command
    if not isinstance(group, click.Group):
        yield context
        return
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        assert command
        yield from commands(click.Context(command, context, name))


def limits(kind: click.ParamType) -> str:
    if not isinstance(kind, click.IntRange | click.FloatRange):
        return ""
    if kind.min is not None and kind.max is not None:
        return f"From {kind.min:,} to {kind.max:,}."
    return f"At most {kind.max:,}." if kind.min is None else f"At least {kind.min:,}."


def row(option: click.Option, context: click.Context) -> str:
    flag = " / ".join([*option.opts, *option.secondary_opts])
    if not option.is_flag:
        kind = option.make_metavar(context).removesuffix(" RANGE")
        flag += f" {kind}"
    default = option.show_default if isinstance(option.show_default, str) else option.default
    is_shown = isinstance(default, str | int | float | Path) and not option.is_flag
    default = f"`{default}`".replace(DATA_DIR, "~/.local/share/letterhall") if is_shown else ""
    meaning = f"{option.help or ''} {limits(option.type)}".strip()
    cells = (f"`{flag}`", default, meaning)
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def rows(context: click.Context) -> list[str]:
    options = [p for p in context.command.params if isinstance(p, click.Option) and not p.hidden]
    return [row(option, context) for option in options]


def table(lines: list[str]) -> list[str]:
    return ["\n".join(["| Flag | Default | Meaning |", "| --- | --- | --- |", *lines])] * bool(
        lines
    )


def reference() -> str:
    contexts = list(commands(click.Context(letterhall, info_name="letterhall")))
    servers = [context for context in contexts if context.command_path.startswith("letterhall run")]
    shared = [line for line in rows(servers[0]) if all(line in rows(other) for other in servers)]
    parts = []
    for context in contexts:
        if context is servers[0]:
            parts += ["## `letterhall run`", "Every service takes these.", *table(shared)]
        usage = [context.command_path, *context.command.collect_usage_pieces(context)[1:]]
        parts.append(f"{'###' if context in servers else '##'} `{' '.join(usage)}`")
        for paragraph in inspect.cleandoc(context.command.help or "").split("\n\n"):
            is_verbatim = paragraph.startswith("\b")
            parts.append(f"```{paragraph[1:]}\n```" if is_verbatim else paragraph)
        parts += table(
            [line for line in rows(context) if context not in servers or line not in shared]
        )
    return "\n\n".join(parts)


def page() -> str:
    return f"{PAGE.read_text().partition(MARKER)[0]}{MARKER}\n\n{reference()}\n"


if __name__ == "__main__":
    PAGE.write_text(page())
