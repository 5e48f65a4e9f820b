"""`letterhall run SERVICE`. Each service's `main` module has `Settings` and `run(settings)`."""

import importlib
import os
import signal
import threading
import time
from typing import Any

import click

from letterhall_cli.lazy import LazyGroup
from letterhall_cli.options import options_of

SUMMARIES = {
    "lexicon": "Word lists and definitions, over gRPC.",
    "game": "Tables, turns, players and storage, over gRPC.",
    "ai": "Computer players and reviews, over gRPC.",
    "web": "Pages, the JSON API and live sockets, over HTTP.",
}
PACKAGES = {"lexicon": "lexicon_svc", "game": "game_svc", "ai": "ai_svc", "web": "letterhall_web"}
ORPHAN_SECONDS = 3


def load(service: str) -> click.Command:
    from letterhall.runtime import logs

    module = importlib.import_module(f"{PACKAGES[service]}.main")

    def callback(supervised: bool, **values: Any) -> None:
        if supervised:
            threading.Thread(target=stop_when_orphaned, daemon=True).start()
        settings = module.Settings(**values)
        logs.configure(service, settings)
        module.run(settings)

    supervised = click.Option(["--supervised"], is_flag=True, hidden=True)
    params = [*options_of(module.Settings), supervised]
    return click.Command(service, params=params, callback=callback, help=SUMMARIES[service])


def stop_when_orphaned() -> None:
    """`serve` holds the other end of standard input, which closes however `serve` dies."""
    while os.read(0, 1):
        pass
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(ORPHAN_SECONDS)
    os.killpg(os.getpid(), signal.SIGKILL)


run = LazyGroup(
    name="run", help="Run one service, as a container would.", summaries=SUMMARIES, load=load
)
