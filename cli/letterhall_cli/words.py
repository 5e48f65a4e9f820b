"""`letterhall words check`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from letterhall.runtime.ports import service_address
from letterhall.runtime.settings import ClientSettings
from letterhall_cli.options import options_of
from lexicon_svc.lists import WordList, load_list, standard_list
from lexicon_svc.word_file import WordFileError

WORDS_PER_CALL = 10_000


@click.group()
def words() -> None:
    """Check words."""


@words.command(params=options_of(ClientSettings))
@click.argument("texts", metavar="WORD...", nargs=-1, required=True)
@click.option(
    "--server", type=service_address, metavar="HOST:PORT", help="Ask a running lexicon service."
)
@click.option("--list", "name", metavar="NAME", help="Which of the server's lists to ask.")
@click.option(
    "--words", "file", type=Path, metavar="FILE", help="Use a word file, as a server would read it."
)
def check(
    texts: Sequence[str], server: str | None, name: str | None, file: Path | None, **client: Any
) -> None:
    """Print `WORD valid` or `WORD invalid` for each word. The default is the standard list."""
    if server and file:
        raise click.UsageError("Give --server or --words, not both.")
    if name and not server:
        raise click.UsageError("--list needs --server.")
    texts = [_printable(text) for text in texts]
    if server:
        verdicts = _ask(server, name or "", texts, ClientSettings(**client))
    else:
        verdicts = word_list(file).check(texts)
    for text, valid in zip(texts, verdicts, strict=True):
        click.echo(f"{text.upper() if text.isascii() else text} {'valid' if valid else 'invalid'}")


def word_list(file: Path | None) -> WordList:
    """The list that a command's `--words` names, or the standard one. Reports skipped lines."""
    try:
        found = load_list(file) if file else standard_list()
    except WordFileError as error:
        raise click.ClickException(str(error)) from error
    if found.warning:
        click.echo(f"Warning: {found.warning}", err=True)
    return found


def _printable(text: str) -> str:
    """An argument as one line of text, whatever bytes it held."""
    return "".join(c if c.isprintable() else "\ufffd" for c in text.strip())


def _ask(server: str, name: str, texts: Sequence[str], settings: ClientSettings) -> list[bool]:
    # gRPC is slow to import, and only this path needs it.
    from letterhall.runtime.channels import open_channel
    from letterhall.v1 import lexicon_pb2 as pb
    from letterhall.v1.lexicon_pb2_grpc import LexiconServiceStub

    verdicts: list[bool] = []
    with open_channel("lexicon", server, settings) as channel:
        lexicon = LexiconServiceStub(channel)
        for start in range(0, len(texts), WORDS_PER_CALL):
            batch = texts[start : start + WORDS_PER_CALL]
            request = pb.CheckWordsRequest(list=pb.WordListRef(name=name), words=batch)
            verdicts += lexicon.CheckWords(request).valid
    return verdicts
