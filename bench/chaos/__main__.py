"""Play games through kills, freezes, restarts and a full disk, and check that nothing was lost."""

import argparse
import asyncio
import random
import shutil
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

import aiohttp
import uvloop

from bench.chaos.audit import ROLLING_RESTART, Stored, audit
from bench.chaos.client import Account, Client
from bench.chaos.cluster import Cluster
from bench.chaos.crowd import Crowd
from bench.chaos.full_disk import SmallDisk
from bench.chaos.journal import Journal, Json
from bench.chaos.tournaments import PLAYERS, Events, StoredEvent, audit_events

# Games at a time, faults, and seconds of thought. Eleven faults are one of each kind.
FORMS = {"full": (200, 110, 3.0), "short": (24, 11, 1.0), "full-disk": (16, 3, 1.0)}
GAMES_PER_ACCOUNT = 4
# Only a game that is stuck for good takes this long, however slow the machine.
PATIENCE_SECONDS = 120


class Stuck(Exception):
    """A game, or one of its sockets, did not move on after a fault."""


class Run:
    def __init__(
        self, hall: Cluster | SmallDisk, journal: Journal, plan: argparse.Namespace
    ) -> None:
        self._hall, self._journal, self._plan = hall, journal, plan
        self.faults, self.is_upgrade = 0, bool(plan.upgrade_from)
        self.recoveries: list[float] = []
        self.events: list[StoredEvent] = []

    async def play(self) -> Stored:
        connector = aiohttp.TCPConnector(limit=0)
        async with aiohttp.ClientSession(connector=connector) as http, asyncio.TaskGroup() as tasks:
            client = Client(http, self._hall.urls, self._journal)
            balancing = tasks.create_task(client.follow_readiness())
            count = max(3, self._plan.games // GAMES_PER_ACCOUNT)
            accounts = [await _register(client, number) for number in range(count)]
            crowd = Crowd(client, self._journal, accounts, self._plan.think)
            games = [tasks.create_task(crowd.keep_a_game_going()) for _ in range(self._plan.games)]
            events = Events(client, accounts[0], self._plan.think, lambda: crowd.is_leaving)
            try:
                await self._settle_in(crowd)
                # Not before, since the release that an upgrade starts from may have no tournaments.
                games.append(tasks.create_task(events.keep_one_going()))
                await self._disturb(crowd)
                self._journal.phase, crowd.is_leaving = "finishing", True
                await asyncio.wait(games, timeout=PATIENCE_SECONDS)
            finally:
                for game in games:
                    game.cancel()
            await asyncio.to_thread(self._hall.forget)
            async with asyncio.timeout(PATIENCE_SECONDS):
                stored = await self._read_back(client, accounts)
                self.events = await events.read_back()
            balancing.cancel()
            return stored

    async def _settle_in(self, crowd: Crowd) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while self._journal.counts["created"] < self._plan.games:
                await asyncio.sleep(0.1)
        await _recovery(crowd)
        if isinstance(self._hall, Cluster):
            self._journal.phase = ROLLING_RESTART
            await asyncio.to_thread(self._hall.roll)
            await _recovery(crowd)
            old = self._plan.upgrade_from
            print(
                f"Upgrade from {old}" if old else "Rolling restart", "of every replica", flush=True
            )

    async def _disturb(self, crowd: Crowd) -> None:
        self._journal.phase = "faults"
        waves = self._hall.waves(random.Random(self._plan.seed))
        while self.faults < self._plan.faults:
            wave = next(waves)
            self._journal.write("struck", faults=list(wave))
            print(f"{', '.join(wave)}: ", end="", flush=True)
            await asyncio.gather(*map(asyncio.to_thread, wave.values()))
            self.faults += len(wave)
            self.recoveries.append(await _recovery(crowd))
            print(f"every game moved on within {self.recoveries[-1]:.1f} s", flush=True)

    async def _read_back(self, client: Client, accounts: list[Account]) -> Stored:
        by_id = {account.id: account for account in accounts}
        created = [line for line in self._journal.read() if line["kind"] == "created"]
        hosts = {line["game"]: by_id[line["host"]] for line in created}
        own = [await client.call("/me/games", account) for account in accounts]
        return Stored(
            {game: await client.call(f"/games/{game}", host) for game, host in hosts.items()},
            [await client.call(f"/players/{account.id}", account) for account in accounts],
            [summary for listing in own for summary in listing["games"]],
        )


async def _register(client: Client, number: int) -> Account:
    body = {"name": f"Player {number}", "password": "a long password"}
    reply = await client.call("/accounts", None, body)
    return Account(reply["player"]["id"], reply["token"])


async def _recovery(crowd: Crowd) -> float:
    """Seconds until each game has changed again and all its sockets have shown that."""
    started, versions = time.monotonic(), crowd.versions()
    while games := crowd.not_beyond(versions):
        if time.monotonic() - started > PATIENCE_SECONDS:
            raise Stuck(f"No progress for {PATIENCE_SECONDS} s in {games}")
        await asyncio.sleep(0.1)
    return time.monotonic() - started


def report(run: Run, journal: list[Json], stored: Stored) -> bool:
    """Print what happened, and say whether every promise held."""

    def count(kind: str, phase: str | None = None) -> int:
        return sum(line["kind"] == kind and phase in (None, line["phase"]) for line in journal)

    rated = [
        v for v in stored.views.values() if v["options"]["rated"] and v["status"] == "finished"
    ]
    print(f"\n{run.faults} faults; {len(stored.views)} games, {len(rated)} of them rated")
    print(f"{count('confirmed')} moves confirmed, {count('shown')} views shown by sockets")
    by_socket = sum(line.get("way") == "socket" for line in journal)
    print(f"{by_socket} of those moves went up a socket, with {count('repeated')} repeats")
    print(f"{count('compared')} views built from changes were compared with whole ones")
    if rolled := count("confirmed", ROLLING_RESTART):
        print(f"{rolled} moves came during the rolling restart")
    paired = sum(len(event.games) for event in run.events)
    print(f"{paired} more games were paired in tournaments of {PLAYERS} players")
    print(f"{count('failed')} requests met a fault and were sent again")
    print(f"After a fault, every game moved on within {max(run.recoveries):.1f} s\n")
    findings = audit(journal, stored, upgraded=run.is_upgrade) | audit_events(run.events)
    if not (by_socket and count("compared")):
        findings["ways of playing left untried"] = ["No move went up a socket, or no change came."]
    for promise, broken in findings.items():
        print(f"{len(broken):5}  {promise}", *broken[:5], sep="\n         ")
    return not any(findings.values())


def parse_plan() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.chaos", description=__doc__)
    forms = parser.add_mutually_exclusive_group()
    for form, meaning in {
        "short": "fewer games, and one fault of each kind",
        "full-disk": "`letterhall serve` on SQLite, with no room to write",
    }.items():
        forms.add_argument(f"--{form}", dest="form", action="store_const", const=form, help=meaning)
    parser.add_argument("--games", type=int, help="games in play at a time")
    parser.add_argument("--faults", type=int, help="the least number of faults")
    parser.add_argument("--think", type=float, help="mean seconds before each move")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="of the faults")
    parser.add_argument(
        "--upgrade-from", metavar="REV", help="a git revision, which the rolling restart replaces"
    )
    games, faults, think = FORMS[parser.parse_args().form or "full"]
    parser.set_defaults(games=games, faults=faults, think=think)
    plan = parser.parse_args()
    if min(plan.games, plan.faults) < 1:
        parser.error("--games and --faults must be at least 1")
    if plan.upgrade_from and plan.form == "full-disk":
        parser.error("--full-disk has no replicas to upgrade")
    return plan


def main() -> None:
    plan = parse_plan()
    folder = Path(tempfile.mkdtemp(prefix="letterhall-chaos-"))
    print(f"{plan.games} games at a time, --seed {plan.seed}. Logs stay in {folder} on failure.")
    with ExitStack() as stack:
        journal = stack.enter_context(closing(Journal(folder / "journal.jsonl")))
        if plan.form == "full-disk":
            hall = SmallDisk(folder, stack, lambda: journal.counts["failed"])
        else:
            hall = Cluster(folder, stack, plan.upgrade_from)
        run = Run(hall, journal, plan)
        stored = uvloop.run(run.play())
        held = report(run, journal.read(), stored)
    if not held:
        sys.exit(1)
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
