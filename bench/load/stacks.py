"""The two things that are measured: the hall, and its bare stack."""

import itertools
import random
import socket
import sys
from contextlib import ExitStack
from pathlib import Path

import psutil

from bench.load.players import Caller, Json
from letterhall.runtime.settings import LOOPBACK
from tests.support.amateur import choose_move
from tests.support.postgres import LocalPostgres
from tests.support.processes import Hall, Process, environment, free_port


class Stack:
    """`pids` has the first process of each part, by name."""

    url: str
    pids: dict[str, int]

    async def deal(self, caller: Caller) -> tuple[str, list[str]]:
        """A new game's id, and its players' tokens in playing order."""
        raise NotImplementedError

    def choose(self, view: Json) -> Json:
        raise NotImplementedError

    def cpu_seconds(self) -> dict[str, float]:
        return {name: sum(sum(p.cpu_times()[:2]) for p in family) for name, family in self._parts()}

    def resident_bytes(self) -> dict[str, int]:
        return {name: sum(p.memory_info().rss for p in family) for name, family in self._parts()}

    def _parts(self) -> list[tuple[str, list[psutil.Process]]]:
        firsts = {name: psutil.Process(pid) for name, pid in self.pids.items()}
        return [
            (name, [first, *(child for child in first.children() if child not in firsts.values())])
            for name, first in firsts.items()
        ]


class WholeHall(Stack):
    def __init__(self, folder: Path, stack: ExitStack, postgres: LocalPostgres | None) -> None:
        database = {"database_url": postgres.create_database()} if postgres else {}
        hall = stack.enter_context(Hall(folder, "--no-rate-limits", **database))
        self.url = hall.url
        self.pids = hall.pids() | {"serve": hall.pid} | _database_pid(postgres)
        self._rules = itertools.cycle(("letterio", "literati", "letterpress"))
        self._rng = random.Random(0)

    async def deal(self, caller: Caller) -> tuple[str, list[str]]:
        host, guest = [(await caller.post("/guests", None, {}))["token"] for _ in range(2)]
        clock = {"bank_seconds": 3600, "increment_seconds": 5}
        table = {"rules": next(self._rules), "opponents": ["open"], "options": {"clock": clock}}
        game_id = (await caller.post("/games", host, table))["id"]
        await caller.post(f"/games/{game_id}/join", guest, {})
        await caller.post(f"/games/{game_id}/start", guest, {})
        view = await caller.post(f"/games/{game_id}/start", host, {})
        return game_id, [guest, host] if view["you"] else [host, guest]

    def choose(self, view: Json) -> Json:
        return choose_move(view, self._rng)


class BareStack(Stack):
    def __init__(self, folder: Path, stack: ExitStack, postgres: LocalPostgres | None) -> None:
        ports = {name: free_port() for name in ("lexicon", "game", "web")}
        env = environment() | {f"BARE_{n.upper()}": f"{LOOPBACK}:{p}" for n, p in ports.items()}
        env["BARE_DATABASE"] = (
            postgres.create_database() if postgres else f"sqlite:///{folder / 'bare.db'}"
        )
        gunicorn = ["gunicorn", "bench.load.bare:Web()", "--worker-class=bench.load.bare.Worker"]
        commands = {
            "lexicon": ["bench.load.bare", "lexicon"],
            "game": ["bench.load.bare", "game"],
            "web": [*gunicorn, f"--bind={env['BARE_WEB']}", "--no-control-socket"],
        }
        self.url = f"http://{env['BARE_WEB']}"
        self.pids = _database_pid(postgres)
        self._ids = itertools.count()
        for name, command in commands.items():
            process = Process([sys.executable, "-m", *command], env, folder / f"bare-{name}.log")
            stack.callback(process.kill)
            process.wait_until(lambda name=name: _is_listening(ports[name]))
            self.pids[name] = process.pid

    async def deal(self, caller: Caller) -> tuple[str, list[str]]:
        return f"game{next(self._ids)}", ["first", "second"]

    def choose(self, view: Json) -> Json:
        return {"type": "pass"}


def _database_pid(postgres: LocalPostgres | None) -> dict[str, int]:
    return {"PostgreSQL": postgres.pid} if postgres else {}


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0
