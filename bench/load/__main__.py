"""Hold many live games: report delay, CPU against the bare stack, memory and saturation."""

import argparse
import gc
import itertools
import os
import resource
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import aiohttp
import uvloop

from bench.load.stacks import BareStack, WholeHall
from bench.load.traffic import Traffic, Window
from tests.support.postgres import LocalPostgres

# By default a round is so short that no game moves twice in it.
ROUNDS = 5
# A view grows with its game, so the games start at every length that people's games have.
MAX_MOVES_AT_START = 24
MOVES_PER_SPARE_GAME = 20
RAMP_SECONDS = 8
RAMP_STEP = 1 / 3
MAX_RAMP_STEPS = 9
TARGET_P99_MS, TARGET_CPU_RATIO, TARGET_MEGABYTES = 100, 2, 1000


async def run(hall: WholeHall, bare: BareStack, plan: argparse.Namespace) -> bool:
    """Print the report, as Markdown, and say whether every move at the chosen rate arrived."""
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        in_hall, in_bare = Traffic(http, hall), Traffic(http, bare)
        # Games begin between the stretches of play, so there are spares for those that end in one.
        stretch = plan.seconds / ROUNDS
        games = plan.games + round(plan.rate * stretch / MOVES_PER_SPARE_GAME)
        print(f"Setting up {games} games.", file=sys.stderr)
        await in_hall.fill(games, MAX_MOVES_AT_START)
        await in_bare.fill(games, 1)
        gc.freeze()  # A pause of the players' own would count as the hall's.
        gc.set_threshold(100_000, 50, 100)

        print("Measuring.", file=sys.stderr)
        steady, baseline = Window(), Window()
        for _ in range(ROUNDS):
            await in_hall.measure(plan.rate, stretch, steady)
            await in_bare.measure(plan.rate, stretch / 2, baseline)
            await in_hall.fill(games)
        report(steady, baseline, hall.resident_bytes(), plan)
        if not plan.no_ramp:
            await find_saturation(in_hall, games, plan.rate)
    return not (steady.failures or baseline.failures)


def report(
    steady: Window, baseline: Window, resident: dict[str, int], plan: argparse.Namespace
) -> None:
    games = min(steady.live_games)
    print(
        f"At least {games:,} games on {2 * games:,} sockets, {steady.rate:.0f} moves a second "
        f"for {steady.seconds:.0f} s, on {'PostgreSQL' if plan.postgres else 'SQLite'} and "
        f"{os.cpu_count()} cores. {steady.failures.total()} moves failed.\n"
    )
    for cause, count in (steady.failures + baseline.failures).items():
        print(f"{count} times: {cause}\n")
    row("", "Hall", "Bare stack", "Target", is_head=True)
    for name, share in {"median": 0.5, "p99": 0.99, "longest": 1}.items():
        delays = (f"{window.delay_ms(share):.1f} ms" for window in (steady, baseline))
        row(f"Move to opponent, {name}", *delays, f"{TARGET_P99_MS} ms" * (name == "p99"))
    row("CPU per move", f"{steady.cpu_ms():.2f} ms", f"{baseline.cpu_ms():.2f} ms", "")
    ratio = steady.cpu_ms() / baseline.cpu_ms()
    row("CPU against the bare stack", f"{ratio:.2f} times", "", f"{TARGET_CPU_RATIO} times")
    row("Resident memory", f"{sum(resident.values()) / 1e6:.0f} MB", "", f"{TARGET_MEGABYTES} MB")

    print()
    row("Process", "CPU per move", "Bare stack", "Resident", is_head=True)
    for name, size in resident.items():
        bare = f"{baseline.cpu_ms(name):.2f} ms" * (name in baseline.cpu)
        row(name, f"{steady.cpu_ms(name):.2f} ms", bare, f"{size / 1e6:.0f} MB")
    row("(the simulated players)", f"{1000 * steady.own_cpu / len(steady.delays):.2f} ms", "", "")


async def find_saturation(traffic: Traffic, games: int, first_rate: float) -> None:
    """Raise the rate until the hall falls behind or refuses moves."""
    print()
    row("Moves offered a second", "Carried", "Median", "p99", "Failed", is_head=True)
    for step in range(1, MAX_RAMP_STEPS + 1):
        rate = first_rate * (1 + step * RAMP_STEP)
        await traffic.fill(games)
        window = await traffic.measure(rate, RAMP_SECONDS, Window())
        delays = (f"{window.delay_ms(share):.0f} ms" for share in (0.5, 0.99))
        row(f"{rate:.0f}", f"{window.rate:.0f}", *delays, str(window.failures.total()))
        if window.failures or window.rate < 0.92 * rate:
            print(f"\nIt saturates at about {window.rate:.0f} moves a second.")
            return
    print("\nIt did not saturate. Try a higher --rate.")


def row(*cells: str, is_head: bool = False) -> None:
    print("|", " | ".join(cells), "|", flush=True)
    if is_head:
        print("|", " | ".join(itertools.repeat("---", len(cells))), "|")


def parse_plan() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.load", description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="live games, two sockets each")
    parser.add_argument("--rate", type=float, default=150, help="moves a second")
    parser.add_argument("--seconds", type=float, default=60, help="of steady play")
    parser.add_argument("--postgres", action="store_true", help="in place of SQLite")
    parser.add_argument("--no-ramp", action="store_true", help="do not look for saturation")
    plan = parser.parse_args()
    if min(plan.games, plan.rate, plan.seconds / ROUNDS / 2) < 1:
        parser.error(f"--games and --rate must be at least 1, and --seconds {2 * ROUNDS}")
    return plan


def allow_open_files(count: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count), hard))
    except ValueError:
        sys.exit(f"This needs {count} open files, and the limit is {hard}. Try fewer --games.")


def main() -> None:
    plan = parse_plan()
    allow_open_files(5 * plan.games + 200)  # Two sockets and a request, and two for the baseline.
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="letterhall-load-")))
        postgres = stack.enter_context(LocalPostgres(durable=True)) if plan.postgres else None
        hall, bare = WholeHall(folder, stack, postgres), BareStack(folder, stack, postgres)
        if not uvloop.run(run(hall, bare, plan)):
            sys.exit(1)


if __name__ == "__main__":
    main()
