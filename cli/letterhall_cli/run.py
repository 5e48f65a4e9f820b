"""`letterhall run SERVICE`. Each service's `main` module has `Settings` and `run(settings)`."""

import importlib
import sys
import threading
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


def load(service: str) -> click.Command:
    from letterhall.runtime import logs, metrics, supervision

    module = importlib.import_module(f"{PACKAGES[service]}.main")

    def callback(supervised: bool, restarts: int | None, **values: Any) -> None:
        if restarts is not None:
            metrics.restarts["service"] = restarts
            if not sys.stderr.isatty():
                logs.hold()  # Until `serve` has given the address, which they would bury.
        if supervised:
            threading.Thread(target=supervision.answer_until_orphaned, daemon=True).start()
        settings = module.Settings(**values)
        logs.configure(service, settings)
        module.run(settings)

    supervised = click.Option(["--supervised"], is_flag=True, hidden=True)
    restarts = click.Option(["--restarts"], type=int, hidden=True)
    params = [*options_of(module.Settings), supervised, restarts]
    return click.Command(service, params=params, callback=callback, help=SUMMARIES[service])


run = LazyGroup(
    name="run", help="Run one service, as a container would.", summaries=SUMMARIES, load=load
)
