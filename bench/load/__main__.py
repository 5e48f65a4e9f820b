"""Hold many live games: report delay, CPU against the bare stack, memory and saturation."""

import argparse
import gc
import itertools
import os
import resource
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import aiohttp
import uvloop

from bench.load.stacks import BareStack, WholeHall
from bench.load.traffic import FIRST_LATE_TURN, MOVES_FORESEEN, Traffic, Window, quantile
from tests.support.postgres import LocalPostgres

ROUNDS = 4
# A view grows with its game, so the games start at every length that people's games have.
MAX_MOVES_AT_START = 24
MOVES_PER_SPARE_GAME = 20
BARE_SHARE_OF_TIME = 1 / 3
TRIAL_SECONDS = 3
RAMP_SECONDS = 8
RAMP_STEP = 1 / 3
MAX_RAMP_STEPS = 9
LEVELS = ("relaxed", "normal", "expert")
TARGET_P99_MS, TARGET_CPU_RATIO, TARGET_MEGABYTES, TARGET_LATE_BYTES = 100, 0.75, 700, 1000
TARGET_SATURATION = 500


async def run(hall: WholeHall, bare: BareStack, plan: argparse.Namespace) -> bool:
    """Print the report, as Markdown, and say whether every move at the chosen rate arrived."""
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        in_hall, in_bare = Traffic(http, hall), Traffic(http, bare)
        # Games begin between the stretches of play, so there are spares for those that end in one.
        stretch = plan.seconds / ROUNDS
        games = plan.games + round(plan.rate * stretch / MOVES_PER_SPARE_GAME)
        print(f"Setting up {games} games.", file=sys.stderr)
        started = time.monotonic()
        gc.disable()  # A pause of the players' own would count as the hall's.
        await in_hall.fill(games, MAX_MOVES_AT_START)
        await in_bare.fill(games, 1)

        print(f"Measuring, after {time.monotonic() - started:.0f} s.", file=sys.stderr)
        bare_rate = await rate_carried(in_bare, games, plan.rate)
        steady, baseline = Window(), Window()
        for _ in range(ROUNDS):
            await in_hall.fill(games)
            await in_hall.measure(plan.rate, stretch, steady)
            await in_bare.measure(bare_rate, stretch * BARE_SHARE_OF_TIME, baseline)
        report(steady, baseline, hall.resident_bytes(), plan)
        if hall.notices:
            print(f"\n{hall.notices.report()}")
        if not plan.no_ramp:
            await find_saturation(in_hall, games, plan.rate)
    return not (steady.failures or baseline.failures)


async def rate_carried(traffic: Traffic, games: int, rate: float) -> float:
    """That rate, or else the first lower one that the stack keeps up with."""
    while rate > 10 and not keeps_up(await traffic.measure(rate, TRIAL_SECONDS, Window()), rate):
        await traffic.fill(games)
        rate *= 3 / 4
    return rate


def keeps_up(window: Window, rate: float) -> bool:
    return not window.failures and window.rate >= 0.92 * rate


def report(
    steady: Window, baseline: Window, resident: dict[str, int], plan: argparse.Namespace
) -> None:
    against = ", a quarter of them against the computer" * bool(plan.computer)
    print(
        f"At least {min(steady.live_games):,} games{against}, for {steady.seconds:.0f} s, on "
        f"{'PostgreSQL' if plan.postgres else 'SQLite'} and {os.cpu_count()} cores, with "
        f"{'POST and whole views' if plan.whole_views else 'moves and changes on the sockets'}.\n"
    )
    for cause, count in (steady.failures + baseline.failures).items():
        print(f"{count} times: {cause}\n")
    both = steady, baseline
    row("", "Hall", "Bare stack", "Target", is_head=True)
    row("Moves a second", *(f"{window.rate:.0f}" for window in both), f"{plan.rate:.0f}")
    row("Failed moves", *(str(window.failures.total()) for window in both), "0")
    for name, share in {"median": 0.5, "p99": 0.99, "longest": 1}.items():
        delays = (f"{window.delay_ms(share):.1f} ms" for window in both)
        row(f"Move to opponent, {name}", *delays, f"{TARGET_P99_MS} ms" * (name == "p99"))
    for name, share in {"median": 0.5, "p99": 0.99}.items() if steady.replies else ():
        row(f"Computer's reply, {name}", f"{1000 * quantile(steady.replies, share):.0f} ms", "", "")
    row("CPU per move", *(f"{window.cpu_ms():.2f} ms" for window in both), "")
    ratio = steady.cpu_ms() / baseline.cpu_ms()
    row("CPU against the bare stack", f"{ratio:.2f} times", "", f"{TARGET_CPU_RATIO} times")
    row("Resident memory", f"{sum(resident.values()) / 1e6:.0f} MB", "", f"{TARGET_MEGABYTES} MB")
    for name, share in {"median": 0.5, "p99": 0.99, "most": 1}.items():
        title = f"Bytes to a socket from turn {FIRST_LATE_TURN} on, {name}"
        row(title, f"{quantile(steady.late_bytes, share):,}", "", f"{TARGET_LATE_BYTES:,}")

    print()
    row("Process", "CPU per move", "Bare stack", "Resident", is_head=True)
    for name, size in resident.items():
        bare = f"{baseline.cpu_ms(name):.2f} ms" * (name in baseline.cpu)
        row(name, f"{steady.cpu_ms(name):.2f} ms", bare, f"{size / 1e6:.0f} MB")
    row("(the simulated players)", *(f"{1000 * w.own_cpu / w.moves:.2f} ms" for w in both), "")


async def find_saturation(traffic: Traffic, games: int, first_rate: float) -> None:
    """Raise the rate until the hall falls behind or refuses moves."""
    print()
    row("Moves offered a second", "Carried", "Median", "p99", "Failed", is_head=True)
    for step in range(1, MAX_RAMP_STEPS + 1):
        rate = first_rate * (1 + step * RAMP_STEP)
        await traffic.fill(games)
        seconds = min(RAMP_SECONDS, MOVES_FORESEEN * games / rate)
        window = await traffic.measure(rate, seconds, Window())
        delays = (f"{window.delay_ms(share):.0f} ms" for share in (0.5, 0.99))
        row(f"{rate:.0f}", f"{window.rate:.0f}", *delays, str(window.failures.total()))
        if not keeps_up(window, rate):
            aim = f"The aim is {TARGET_SATURATION}."
            print(f"\nIt saturates at about {window.rate:.0f} moves a second. {aim}")
            return
    print("\nIt did not saturate. Try a higher --rate.")


def row(*cells: str, is_head: bool = False) -> None:
    print("|", " | ".join(cells), "|", flush=True)
    if is_head:
        print("|", " | ".join(itertools.repeat("---", len(cells))), "|")


def parse_plan() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.load", description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="live games, a socket a person")
    parser.add_argument("--rate", type=float, default=300, help="moves a second")
    parser.add_argument("--seconds", type=float, default=48, help="of steady play")
    parser.add_argument("--postgres", action="store_true", help="in place of SQLite")
    parser.add_argument("--no-ramp", action="store_true", help="do not look for saturation")
    parser.add_argument(
        "--computer",
        nargs="*",
        choices=(*LEVELS, "master"),
        metavar="LEVEL",
        help="seat the computer in a quarter of the games; by default at each level but master",
    )
    parser.add_argument("--whole-views", action="store_true", help="and moves by POST")
    parser.add_argument(
        "--hanging-notices",
        action="store_true",
        help="the players of a tenth of the games are away, and their push and mail servers hang",
    )
    plan = parser.parse_args()
    if plan.computer == []:
        plan.computer = LEVELS
    least_seconds = ROUNDS / BARE_SHARE_OF_TIME
    if min(plan.games, plan.rate, plan.seconds / least_seconds) < 1:
        parser.error(f"--games and --rate must be at least 1, and --seconds {least_seconds:.0f}")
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
        levels = plan.computer or ()
        hall = WholeHall(
            folder,
            stack,
            postgres,
            whole_views=plan.whole_views,
            levels=levels,
            hanging_notices=plan.hanging_notices,
        )
        bare = BareStack(folder, stack, postgres)
        if not uvloop.run(run(hall, bare, plan)):
            sys.exit(1)


if __name__ == "__main__":
    main()
