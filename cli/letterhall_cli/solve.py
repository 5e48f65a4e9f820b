"""`letterhall solve`, and the options that it shares with `letterhall arena`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click
from platformdirs import user_cache_path

from ai_svc.computer import Computer
from ai_svc.solve.rule_files import RuleFileError, read_rule_sets
from ai_svc.solve.solver import answers
from ai_svc.words.word_list import EngineWords
from letterhall.runtime.settings import variable
from letterhall_cli.words import word_list

Command = TypeVar("Command", bound=Callable[..., None])


cache_dir_option = click.option(
    "--cache-dir",
    type=Path,
    metavar="DIR",
    envvar=variable("cache_dir"),
    show_envvar=True,
    help="Where to keep what is built from a word list. The default is your cache folder.",
)


def list_options(command: Command) -> Command:
    command = click.option(
        "--alphabet",
        metavar="LETTERS",
        help="The alphabet of --words: en, nl, de, fr, es or its letters.",
    )(command)
    return click.option("--list", "list_name", metavar="NAME", help="A bundled word list.")(command)


def computer_options(command: Command) -> Command:
    """Adds the flags that `offline_computer` takes."""
    command = list_options(cache_dir_option(command))
    command = click.option(
        "--rules", type=Path, metavar="FILE", help="More crossword rule sets, as JSON."
    )(command)
    return click.option(
        "--words", type=Path, metavar="FILE", help="A word file to use for the standard list."
    )(command)


def offline_computer(
    words: Path | None,
    rules: Path | None,
    cache_dir: Path | None,
    list_name: str | None = None,
    alphabet: str | None = None,
    *,
    is_polite: bool = False,
) -> Computer:
    """A computer player with no server. Unless polite, it holds back no word as offensive."""
    found = word_list(words, list_name, alphabet)
    try:
        rule_sets = read_rule_sets(rules, found.alphabet)
    except RuleFileError as error:
        raise click.ClickException(str(error)) from error
    common = found.usage.ranks
    listed = zip(common.items(), found.check(common), strict=True)
    known = dict(ranked for ranked, is_listed in listed if is_listed)
    folder = cache_dir or user_cache_path("letterhall")
    offensive = found.usage.offensive if is_polite else frozenset()
    own = EngineWords(found.hash, found.as_bytes(), known, offensive, folder, tiles=found.tiles)
    return Computer(own, rule_sets)


@click.command()
@computer_options
def solve(**sources: Any) -> None:
    """Ask the AI about positions: JSON Lines in, one answer per line out.

    A line has `rules`, a position, and `ask`: count, move (with `level`), endgame or analyse.
    For example:

    \b
      {"ask": "move", "level": "expert", "rules": "letterpress", "seat": 0,
       "board": ["CAT", "ERS", "ONL"], "owners": ["...", ".1.", "..."]}
    """
    computer = offline_computer(**sources)
    with open(sys.stdin.fileno(), "rb", closefd=False) as source:
        for answer in answers(computer, source):
            sys.stdout.buffer.write(answer)
            sys.stdout.buffer.flush()
