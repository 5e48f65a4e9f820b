"""Two replicas of each service on one PostgreSQL, and the faults that they are put through."""

import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import psutil

from letterhall.runtime.settings import DEFAULT_PORTS, LOOPBACK
from tests.support.postgres import LocalPostgres
from tests.support.processes import LETTERHALL, Service, fetch, free_port
from tests.support.releases import installed
from tests.support.waiting import wait_until

REPLICAS = 2
# As the Kubernetes manifests have them.
DRAIN_SECONDS = 5
MIN_READY_SECONDS = 5
# From a hiccup to longer than any keepalive, lease or deadline.
FREEZE_SECONDS = (1, 3, 10)
# A new front end asks for what an old game service does not know.
UPGRADE_STAGES = (("lexicon", "ai", "game"), ("web",))

Fault = Callable[[], None]


class Cluster:
    """It starts as `old_revision`, if there is one, and `roll` then upgrades it."""

    def __init__(self, folder: Path, stack: ExitStack, old_revision: str | None) -> None:
        command = installed(old_revision) if old_revision else LETTERHALL
        self._stages = UPGRADE_STAGES if old_revision else (tuple(DEFAULT_PORTS),)
        self._database = stack.enter_context(LocalPostgres(durable=True))
        ports = {name: [free_port() for _ in range(REPLICAS)] for name in DEFAULT_PORTS}
        settings = {
            "database_url": self._database.create_database(),
            "no_rate_limits": True,
            "drain_seconds": DRAIN_SECONDS,
        }
        for name, own in ports.items():
            settings[f"{name}_address"] = ",".join(f"{LOOPBACK}:{port}" for port in own)
        self._replicas: dict[str, list[Service]] = {name: [] for name in ports}
        for name, own in ports.items():
            for port in own:
                replica = Service(
                    name,
                    folder / f"{name}-{port}",
                    wait=False,
                    command=command,
                    port=port,
                    **settings,
                )
                stack.callback(replica.kill)
                self._replicas[name].append(replica)
        self.urls = [replica.url for replica in self._replicas["web"]]
        self._wait_until_playable()

    def waves(self, rng: random.Random) -> Iterator[dict[str, Fault]]:
        """Faults that strike together, no two at one process. No kind repeats until all came."""
        while True:
            faults = self._one_of_each(rng)
            rng.shuffle(faults)
            while faults:
                size, wave = rng.randint(1, 4), {}
                for fault in faults:
                    if len(wave) < size:
                        wave.setdefault(fault[0], fault)
                faults = [fault for fault in faults if fault not in wave.values()]
                yield {f"{how} {victim}": strike for victim, how, strike in wave.values()}

    def roll(self) -> None:
        """Replace every replica as a deploy does: a stage's services at once, a replica of each."""
        for stage in self._stages:
            for replicas in zip(*(self._replicas[name] for name in stage), strict=True):
                with ThreadPoolExecutor(len(replicas)) as pool:
                    list(pool.map(_replace, replicas))
                time.sleep(MIN_READY_SECONDS)

    def forget(self) -> None:
        """Leave nothing of the games but what the database has on disk."""
        for replica in self._replicas["game"]:
            replica.kill()
        self._crash_database()
        for replica in self._replicas["game"]:
            replica.start()
        self._wait_until_playable()

    def _one_of_each(self, rng: random.Random) -> list[tuple[str, str, Fault]]:
        def freeze(victim: str, process: Service | LocalPostgres) -> tuple[str, str, Fault]:
            seconds = rng.choice(FREEZE_SECONDS)
            return victim, f"freeze ({seconds} s)", partial(_freeze, process, seconds)

        faults = [
            ("database", "restart", self._database.restart),
            ("database", "kill", self._crash_database),
            freeze("database", self._database),
        ]
        for name, replicas in self._replicas.items():
            killed, frozen = rng.randrange(REPLICAS), rng.randrange(REPLICAS)
            faults.append((f"{name} {killed + 1}", "kill", partial(_crash, replicas[killed])))
            faults.append(freeze(f"{name} {frozen + 1}", replicas[frozen]))
        return faults

    def _crash_database(self) -> None:
        self._database.kill()
        self._database.start()

    def _wait_until_playable(self) -> None:
        for replicas in self._replicas.values():
            for replica in replicas:
                replica.wait_ready()
        wait_until(lambda: all(fetch(f"{url}/readyz") for url in self.urls), "/readyz")


def _crash(replica: Service) -> None:
    replica.kill()
    # The game service gives up on a database that stays away, and is started again, as a pod is.
    wait_until(lambda: _comes_up(replica), f"the {replica.name} service", seconds=120)


def _comes_up(replica: Service) -> bool:
    if replica.popen.poll() is not None:
        replica.start()
    return replica.is_ready()


def _replace(replica: Service) -> None:
    if status := replica.stop():
        raise RuntimeError(f"The {replica.name} service stopped with status {status}.")
    replica.start_as(LETTERHALL)
    replica.wait_ready()


def _freeze(process: Service | LocalPostgres, seconds: float) -> None:
    parent = psutil.Process(process.pid)
    parent.suspend()
    family = [parent, *parent.children(recursive=True)]
    try:
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.suspend()
        time.sleep(seconds)
    finally:
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.resume()
