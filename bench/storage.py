"""Whether storage slows as games pile up: 100,000 stored games against 10,000.

It times the game service's own queries and commits, with no gRPC round them to dilute a change.
The two databases take turns, so whatever else the machine does falls on both alike. The target is
that nothing slows by 20%.
"""

import argparse
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from bench.storage_filling import MOVES, Stock
from game_svc.storage.engines import database_url
from tests.support.postgres import LocalPostgres, NoPostgres

FEW, MANY = 10_000, 100_000
ROUNDS = 450


Figures = dict[str, list[tuple[float, float]]]


def measure(stocks: Sequence[Stock], rounds: int) -> Figures:
    """For each job and database, the median seconds of CPU and by the clock."""
    taken = defaultdict(lambda: [[] for _ in stocks])
    for turn in range(rounds):
        for index, stock in list(enumerate(stocks))[:: 1 if turn % 2 else -1]:
            for name, job in stock.jobs(turn).items():
                cpu, started = stock.cpu_seconds(), time.perf_counter()
                job()
                elapsed = time.perf_counter() - started
                taken[name][index].append((stock.cpu_seconds() - cpu, elapsed))
    return {
        name: [tuple(map(median, zip(*times, strict=True))) for times in each]
        for name, each in taken.items()
    }


def report(kind: str, sizes: tuple[int, int], measured: Figures) -> None:
    print(f"{kind:26}{'CPU, ms':>27}{'elapsed, ms':>27}")
    print(f"{'':26}" + f"{sizes[0]:>9,}{sizes[1]:>9,}{'change':>9}" * 2)
    for name, pair in measured.items():
        figures = (
            f"{few * 1000:9.2f}{many * 1000:9.2f}{many / few - 1:+9.1%}"
            for few, many in zip(*pair, strict=True)
        )
        print(f"{name:26}{''.join(figures)}")


def compare(kind: str, urls: list[str]) -> None:
    with ExitStack() as stack:
        stocks = [
            stack.enter_context(Stock(database_url(url, Path()), games))
            for url, games in zip(urls, (FEW, MANY), strict=True)
        ]
        report(kind, (FEW, MANY), measure(stocks, ROUNDS))
        print(f"{stocks[1].bytes_used() / MANY:,.0f} bytes for a game of {MOVES} moves\n")


def on_each_database(description: str, compare: Callable[[str, list[str]], None]) -> None:
    """Gives `compare` two empty databases of each kind that the command line asks for."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--only", choices=["sqlite", "postgresql"])
    only = parser.parse_args().only
    if only != "postgresql":
        with tempfile.TemporaryDirectory() as folder:
            compare("SQLite", [f"sqlite:///{folder}/{size}.db" for size in ("few", "many")])
    if only != "sqlite":
        try:
            server = LocalPostgres(durable=True)
        except NoPostgres as reason:
            return print(f"{reason}, so it is not measured.")
        with server:
            compare("PostgreSQL", [server.create_database(), server.create_database()])
    return None


if __name__ == "__main__":
    on_each_database(__doc__, compare)
