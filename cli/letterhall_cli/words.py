"""`letterhall words check`, `find` and `export`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

from letterhall.rules import Alphabet
from letterhall.runtime.errors import StartupError
from letterhall.runtime.ports import service_address
from letterhall.runtime.settings import ClientSettings
from letterhall_cli.options import options_of, path
from lexicon_svc.bundled import STANDARD
from lexicon_svc.lists import WordList
from lexicon_svc.own_lists import LIST_NAME, make_list
from lexicon_svc.search import Kind, Search, SearchError

if TYPE_CHECKING:
    from letterhall_cli.served_list import ServedList

WORDS_PER_WRITE = 10_000


@click.group()
def words() -> None:
    """Check, find and export words."""


def _on_a_list(command: Callable[..., None]) -> click.Command:
    """A command of the group, with the flags that choose a list. `_chosen` takes their values."""
    flags: list[click.Parameter] = [
        click.Option(["--list", "name"], metavar="NAME", help="A bundled list, or a server's."),
        click.Option(
            ["--words", "file"], metavar="[NAME=]FILE", help="A word file, read as a server would."
        ),
        click.Option(
            ["--alphabet"],
            metavar="[NAME=]LETTERS",
            help="That file's alphabet: en, nl, de, fr, es or its letters.",
        ),
        click.Option(
            ["--amend"],
            metavar="[NAME=]FILE",
            multiple=True,
            help="Change the list by a file of +word and -word lines. Repeatable.",
        ),
        click.Option(
            ["--server"],
            type=service_address,
            metavar="HOST:PORT",
            help="Ask a running lexicon service.",
        ),
    ]
    return words.command(params=[*options_of(ClientSettings), *flags])(command)


@_on_a_list
@click.argument("texts", metavar="WORD...", nargs=-1, required=True)
def check(texts: Sequence[str], **flags: Any) -> None:
    """Print `WORD valid` or `WORD invalid` for each word. The default is the standard list."""
    texts = [_printable(text) for text in texts]
    with _chosen(**flags) as chosen:
        verdicts = chosen.check(texts)
        _print(
            f"{text.upper() if text.isascii() else _in_tiles(text, chosen.alphabet)} "
            f"{'valid' if valid else 'invalid'}"
            for text, valid in zip(texts, verdicts, strict=True)
        )


@_on_a_list
@click.option("--anagram", metavar="LETTERS", help="Words of all these letters.")
@click.option("--from", "from_letters", metavar="LETTERS", help="Words of some of these letters.")
@click.option("--pattern", metavar="P", help="Words that match, where * is any run of letters.")
def find(**flags: Any) -> None:
    """Print the words that a search finds, one a line. In each search ? is any one letter."""
    asked = {kind: text for kind in get_args(Kind) if (text := flags.pop(kind)) is not None}
    if len(asked) != 1:
        raise click.UsageError("Give one of --anagram, --from and --pattern.")
    kind, text = asked.popitem()
    with _chosen(**flags) as chosen:
        if not isinstance(chosen, WordList):
            _print(chosen.find(kind, _printable(text)))
            return
        try:
            search = Search.parse(kind, _printable(text), chosen.alphabet)
        except SearchError as error:
            raise click.ClickException(str(error)) from None
        _print(search.run(chosen.spelling).words())


@_on_a_list
def export(**flags: Any) -> None:
    """Print a whole list in UTF-8, one word a line."""
    with _chosen(**flags) as chosen:
        _print(chosen)


def word_list(
    file: Path | str | None,
    name: str | None = None,
    alphabet: str | None = None,
    amendments: Sequence[str] = (),
) -> WordList:
    """The list in `file`, or the bundled one of that name. Reports what it doubts in a file."""
    try:
        found = make_list(name or STANDARD, file, alphabet, amendments)
    except StartupError as error:
        raise click.ClickException(str(error)) from error
    if found.warning:
        click.echo(f"Warning: {found.warning}", err=True)
    return found


@contextmanager
def _chosen(
    name: str | None,
    file: str | None,
    alphabet: str | None,
    amend: Sequence[str],
    server: str | None,
    **client: Any,
) -> Iterator["WordList | ServedList"]:
    given = {"--words": [file], "--alphabet": [alphabet], "--amend": amend}
    own = [(flag, *_named(text)) for flag, texts in given.items() for text in texts if text]
    if server and own:
        raise click.UsageError(f"Give --server or {own[0][0]}, not both.")
    if server:
        # gRPC is slow to import, and only this path needs it.
        from letterhall_cli.served_list import served_list

        with served_list(server, name or "", ClientSettings(**client)) as served:
            yield served
        return
    names = {each for each in (name, *(each for _, each, _ in own)) if each}
    if len(names) > 1:
        raise click.UsageError(f"Name one list, not {' and '.join(sorted(names))}.")
    yield word_list(
        file and _named(file)[1],
        min(names, default=None),
        alphabet and _named(alphabet)[1],
        [_named(text)[1] for text in amend],
    )


def _named(text: str) -> tuple[str | None, str]:
    """A flag may be written as for `serve`, with the list's name first."""
    name, _, value = text.partition("=")
    is_named = value and LIST_NAME.fullmatch(name) and not path(text).exists()
    return (name, value) if is_named else (None, text)


def _printable(text: str) -> str:
    """An argument as one line of text, whatever bytes it held."""
    return "".join(c if c.isprintable() else "\ufffd" for c in text.strip())


def _in_tiles(text: str, alphabet: Alphabet) -> str:
    folded = alphabet.fold(text)
    return folded if alphabet.spells(folded) else text


def _print(lines: Iterable[str]) -> None:
    """In UTF-8 whatever the locale, so that an export is the very text that is hashed."""
    rest = iter(lines)
    while run := list(islice(rest, WORDS_PER_WRITE)):
        click.echo("\n".join(run).encode())
