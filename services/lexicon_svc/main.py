"""Starts the lexicon service."""

import gc
import sys
from dataclasses import dataclass
from pathlib import Path

from letterhall.runtime.aio_server import AioServer
from letterhall.runtime.errors import StartupError
from letterhall.runtime.hosted_server import HostedServer
from letterhall.runtime.logs import log
from letterhall.runtime.security import LimitedToken
from letterhall.runtime.settings import (
    GrpcSettings,
    data_directory,
    list_alphabets,
    list_amendments,
    outside_search,
    port_of,
    setting,
)
from letterhall.v1.lexicon_pb2_grpc import add_LexiconServiceServicer_to_server
from lexicon_svc.catalog import Catalog
from lexicon_svc.own_lists import own_lists
from lexicon_svc.servicer import LexiconServicer
from lexicon_svc.versions import VersionStore

THREADS = 8
MAX_CALLS = 520
OPEN_TO_OUTSIDE_CALLERS = (
    "CheckWords",
    "CheckWordsStream",
    "ListWordLists",
    "RankWords",
    "DefineWords",
)
# How long a thread that reads a list or searches one may keep a check waiting for the interpreter.
SWITCH_SECONDS = 0.0005


@dataclass(frozen=True, kw_only=True)
class Settings(GrpcSettings):
    port: int = port_of("lexicon")
    data_dir: Path = data_directory()
    words: tuple[str, ...] = setting(
        (), "Offer a word list of your own. May be repeated.", metavar="NAME=FILE"
    )
    alphabet: tuple[str, ...] = list_alphabets()
    amend: tuple[str, ...] = list_amendments()
    lexicon_search: bool = outside_search()
    lexicon_token: str | None = setting(
        None, "A secret for outside callers, who may check words but not export them.", secret=True
    )


def run(settings: Settings) -> None:
    server = build_server(settings)
    gc.freeze()  # The lists never become garbage, so the collector need not walk them.
    sys.setswitchinterval(SWITCH_SECONDS)
    server.run()


def build_server(settings: Settings) -> HostedServer:
    own = own_lists(settings.words, settings.alphabet, settings.amend)
    folder = settings.data_dir / "word-lists"
    try:
        catalog = Catalog(own, VersionStore(folder))
    except OSError as error:
        raise StartupError(f"Cannot store word lists in {folder}: {error.strerror}.") from error
    for name, words in catalog.named.items():
        log.info("word list offered", list=name, words=words.word_count, hash=words.hash)
        if words.warning:
            log.warning(words.warning, list=name)
    token = settings.lexicon_token
    opened = (*OPEN_TO_OUTSIDE_CALLERS, *["FindWords"] * settings.lexicon_search)
    return HostedServer(
        settings,
        lambda: AioServer(
            settings,
            [(add_LexiconServiceServicer_to_server, LexiconServicer(catalog))],
            max_calls=MAX_CALLS,
            threads=THREADS,
            limited_token=LimitedToken(token, opened) if token else None,
        ),
    )
