"""The two things that are measured: the hall, and its bare stack."""

import itertools
import random
import socket
import sys
from collections.abc import Container, Sequence
from contextlib import ExitStack
from pathlib import Path

import psutil

from bench.load.away import AWAY_ONE_IN, HangingNotices
from bench.load.players import Caller, Json, Table
from game_svc.storage.engines import database_url
from letterhall.rules import Square
from letterhall.runtime.settings import LOOPBACK
from tests.support.amateur import choose_move
from tests.support.postgres import LocalPostgres
from tests.support.processes import Hall, Process, environment, free_port

COMPUTERS_SHARE = 1 / 4
RULES = ("letterio", "literati", "letterpress")


class Stack:
    """`pids` has the first process of each part, by name."""

    url: str
    pids: dict[str, int]
    whole_views = True
    # Of the games.
    computers_share = 0.0
    away: Container[str] = ()

    async def deal(self, caller: Caller) -> tuple[str, dict[int, str]]:
        """A new game's id, and its people's tokens by their seats."""
        raise NotImplementedError

    def plan(self, table: Table, moves: int) -> list[Json]:
        """The next move, and if two are asked for and can be foreseen, the one after it."""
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
    """With `levels`, those computer players take turns to sit at a share of the tables."""

    def __init__(
        self,
        folder: Path,
        stack: ExitStack,
        postgres: LocalPostgres | None,
        *,
        whole_views: bool,
        levels: Sequence[str],
        hanging_notices: bool,
    ) -> None:
        database = {"database_url": postgres.create_database()} if postgres else {}
        url = database_url(database.get("database_url"), folder / "data")
        self.notices = HangingNotices(stack, url) if hanging_notices else None
        settings = database | (self.notices.settings if self.notices else {})
        hall = stack.enter_context(Hall(folder, "--no-rate-limits", **settings))
        self.away = self.notices.away if self.notices else ()
        self._dealt = itertools.count()
        self.url, self.whole_views = hall.url, whole_views
        self.pids = hall.pids() | {"serve": hall.pid} | _database_pid(postgres)
        self.computers_share = COMPUTERS_SHARE if levels else 0
        people = ["open"] * (round(1 / COMPUTERS_SHARE) - 1)
        opponents = [opponent for level in levels for opponent in (level, *people)] or ["open"]
        self._kinds = itertools.cycle(itertools.product(opponents, RULES))
        self._rng = random.Random(0)

    async def deal(self, caller: Caller) -> tuple[str, dict[int, str]]:
        opponent, rules = next(self._kinds)
        count = 2 if opponent == "open" else 1
        people = [await caller.post("/guests", None, {}) for _ in range(count)]
        if self.notices and next(self._dealt) % AWAY_ONE_IN == 0:
            for person in people:
                await self.notices.send_away(caller, person)
        host, *guests = [person["token"] for person in people]
        clock = {"bank_seconds": 3600, "increment_seconds": 5}
        table = {"rules": rules, "opponents": [opponent], "options": {"clock": clock}}
        game_id = (await caller.post("/games", host, table))["id"]
        for guest in guests:
            await caller.post(f"/games/{game_id}/join", guest, {})
            await caller.post(f"/games/{game_id}/start", guest, {})
        seat = (await caller.post(f"/games/{game_id}/start", host, {}))["you"]
        return game_id, {seat: host} | ({1 - seat: guests[0]} if guests else {})

    def plan(self, table: Table, moves: int) -> list[Json]:
        view = table.movers_view
        first = choose_move(view, self._rng)
        if moves == 1 or table.has_computer:
            return [first]
        foreseen = _after(table.seats[1 - view["to_move"]].view, first)
        return [first, choose_move(foreseen, self._rng)]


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

    async def deal(self, caller: Caller) -> tuple[str, dict[int, str]]:
        return f"game{next(self._ids)}", {0: "first", 1: "second"}

    def plan(self, table: Table, moves: int) -> list[Json]:
        return [{"type": "pass"}] * moves


def _after(view: Json, action: Json) -> Json:
    """The opponent's view after an action, in all that decides which moves are legal."""
    board = [list(row) for row in view["board"]]
    if action["type"] == "word":
        word = "".join(board[row][column] for row, column in map(Square.parse, action["cells"]))
        return view | {"played": [*view["played"], word]}
    for tile in action.get("tiles", ()):
        row, column = Square.parse(tile["at"])
        board[row][column] = tile["letter"]
    return view | {"board": board}


def _database_pid(postgres: LocalPostgres | None) -> dict[str, int]:
    return {"PostgreSQL": postgres.pid} if postgres else {}


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0
