"""Starts the lexicon service."""

import gc
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from letterhall.runtime.aio_server import AioServer
from letterhall.runtime.errors import StartupError
from letterhall.runtime.hosted_server import HostedServer
from letterhall.runtime.logs import log
from letterhall.runtime.security import LimitedToken
from letterhall.runtime.settings import GrpcSettings, data_directory, port_of, setting
from letterhall.v1.lexicon_pb2_grpc import add_LexiconServiceServicer_to_server
from lexicon_svc.catalog import Catalog, VersionStore
from lexicon_svc.lists import STANDARD, WordList, load_list, standard_list
from lexicon_svc.servicer import LexiconServicer
from lexicon_svc.word_file import WordFileError

THREADS = 8
MAX_CALLS = 520
OPEN_TO_OUTSIDE_CALLERS = (
    "CheckWords",
    "CheckWordsStream",
    "ListWordLists",
    "RankWords",
    "DefineWords",
)
_LIST_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,39}")


@dataclass(frozen=True, kw_only=True)
class Settings(GrpcSettings):
    port: int = port_of("lexicon")
    data_dir: Path = data_directory()
    words: tuple[str, ...] = setting(
        (), "Offer a word list of your own. May be repeated.", metavar="NAME=FILE"
    )
    lexicon_token: str | None = setting(
        None, "A secret for outside callers, who may check words but not export them.", secret=True
    )


def run(settings: Settings) -> None:
    server = build_server(settings)
    gc.freeze()  # The lists never become garbage, so the collector need not walk them.
    server.run()


def build_server(settings: Settings) -> HostedServer:
    named = load_lists(settings.words)
    folder = settings.data_dir / "word-lists"
    try:
        catalog = Catalog(named, VersionStore(folder))
    except OSError as error:
        raise StartupError(f"Cannot store word lists in {folder}: {error.strerror}.") from error
    token = settings.lexicon_token
    return HostedServer(
        settings,
        lambda: AioServer(
            settings,
            [(add_LexiconServiceServicer_to_server, LexiconServicer(catalog))],
            max_calls=MAX_CALLS,
            threads=THREADS,
            limited_token=LimitedToken(token, OPEN_TO_OUTSIDE_CALLERS) if token else None,
        ),
    )


def load_lists(options: Iterable[str]) -> dict[str, WordList]:
    """The lists that `--words` names, and the standard one unless they replace it."""
    named: dict[str, WordList] = {}
    for option in options:
        name, _, file = option.partition("=")
        if not file or not _LIST_NAME.fullmatch(name):
            raise StartupError(
                f"--words takes NAME=FILE, not {option!r}. "
                "A name is up to 40 letters, digits, dots, dashes and underscores."
            )
        if name in named:
            raise StartupError(f"--words names the list {name!r} twice.")
        try:
            named[name] = load_list(Path(file).expanduser())
        except WordFileError as error:
            raise StartupError(str(error)) from error
    if STANDARD not in named:
        named[STANDARD] = standard_list()
    for name, words in named.items():
        log.info("word list loaded", list=name, words=len(words.words), hash=words.hash)
        if words.warning:
            log.warning(words.warning, list=name)
    return named
