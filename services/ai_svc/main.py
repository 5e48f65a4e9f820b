"""`letterhall run ai`."""

import os
import time
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from itertools import count
from pathlib import Path

from ai_svc.engine.budget import usable_cores
from ai_svc.rpc.library import Library
from ai_svc.rpc.puzzle_maker import PuzzleMaker
from ai_svc.rpc.servicer import AiServicer
from ai_svc.rpc.workload import Workload
from letterhall.runtime.aio_server import AioServer
from letterhall.runtime.channels import open_channel
from letterhall.runtime.errors import ServiceError
from letterhall.runtime.hosted_server import HostedServer
from letterhall.runtime.logs import log
from letterhall.runtime.settings import GrpcSettings, address_of, data_directory, port_of, setting
from letterhall.v1.ai_pb2_grpc import add_AiServiceServicer_to_server
from letterhall.v1.lexicon_pb2_grpc import LexiconServiceStub
from letterhall.v1.puzzle_maker_pb2_grpc import add_PuzzleMakerServiceServicer_to_server

# More threads than cores, so that a quick level never queues behind a long search.
THREADS_PER_CORE = 6
NICENESS = 5
RETRY_SECONDS = 0.1
RETRIES_PER_WARNING = 50


@dataclass(frozen=True, kw_only=True)
class Settings(GrpcSettings):
    port: int = port_of("ai")
    data_dir: Path = data_directory()
    lexicon_address: str = address_of("lexicon")
    ai_think_seconds: float = setting(
        1.0, "CPU time for a master's move when nothing else waits.", minimum=0, maximum=60
    )
    ai_cores: int | None = setting(
        None,
        "How many turns get their full time at once. In a container, set it to the CPU limit. "
        "The default is every core.",
        minimum=1,
        maximum=256,
    )
    ai_queue: int = setting(
        200, "How many calls may wait for a thread. More are refused.", minimum=0, maximum=100_000
    )


def run(settings: Settings) -> None:
    os.nice(NICENESS)  # On a shared machine, people's moves go first.
    server, library = build(settings)
    with suppress(SystemExit):
        server.run(prepare=lambda: _warm(library))
    # A list may still be in preparation, and an interpreter that winds down under a thread that is
    # in the kernel aborts.
    os._exit(0)


def build(settings: Settings) -> tuple[HostedServer, Library]:
    lexicon = LexiconServiceStub(open_channel("lexicon", settings.lexicon_address, settings))
    # A release may rank words or judge them offensive anew, under the same hash.
    library = Library(lexicon, settings.data_dir / "ai-cache" / version("letterhall"))
    cores = settings.ai_cores or usable_cores()
    workload = Workload(cores, settings.ai_think_seconds)
    servicer, puzzle_maker = AiServicer(library, workload), PuzzleMaker(library, workload)
    threads = THREADS_PER_CORE * cores
    server = HostedServer(
        settings,
        lambda: AioServer(
            settings,
            [
                (add_AiServiceServicer_to_server, servicer),
                (add_PuzzleMakerServiceServicer_to_server, puzzle_maker),
            ],
            max_calls=threads + settings.ai_queue,
            threads=threads,
        ),
    )
    return server, library


def _warm(library: Library) -> None:
    for attempt in count(1):
        try:
            library.warm()
            return
        except ServiceError as error:
            if attempt % RETRIES_PER_WARNING == 0:
                log.warning("waiting for the standard word list", reason=error.message)
            time.sleep(RETRY_SECONDS)
