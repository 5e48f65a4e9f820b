"""How fast the crossword kernel is, alone or beside MAGPIE. See docs/crossword-ai.md.

Both engines run on one thread and are timed in its CPU time, without loading their words or
setting up a position. They take turns, so that other work on the machine falls on both alike.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import inf
from pathlib import Path

import click
import psutil

from ai_svc.arena.estimates import mean
from ai_svc.budget import Budget
from ai_svc.computer import Computer
from ai_svc.kernel import _crossword as kernel
from letterhall.levels import Level
from letterhall_cli.solve import offline_computer
from tests.support.cases import CASES, case_lines

GAMES = 300
WORDS, RULES = CASES / "words.txt", CASES / "rules.json"


@dataclass(frozen=True)
class Measure:
    title: str
    unit: str
    lines: list[dict]
    """Shared out among the rounds if `is_slow`. Otherwise each round takes them all."""
    ours: Callable[[dict], Callable[[], int]]
    """Sets a line up, and gives the work to time. That returns what the engines must agree on."""
    magpie_mode: str
    is_slow: bool = False


def measures(computer: Computer) -> list[Measure]:
    engine, words = computer.crossword, kernel.Lexicon(kernel.build_lexicon(WORDS.read_text()))

    def best(line):
        view = computer.read(line).to_kernel(words, words)
        return lambda: len(view.best(1))

    def every_play(line):
        view = computer.read(line).to_kernel(words, words)
        return lambda: view.count()[0]

    def game(line):
        rules = computer.rule_sets["classic"]
        return lambda: bool(engine.play_out(rules, None, [Level.EXPERT] * 2, line["seed"]))

    def endgame(line):
        solve = partial(engine.endgame, computer.read(line), line["opponent_rack"], Budget(inf))
        return lambda: solve()[1:] == (line["spread"], True)

    positions = case_lines("crossword_bench.jsonl")
    return [
        Measure("Best static move", "µs", positions, best, "best"),
        Measure("All plays, scored", "µs", positions, every_play, "list"),
        Measure("Static self-play game", "µs", [{"seed": n} for n in range(GAMES)], game, "games"),
        Measure("Endgame", "ms", case_lines("crossword_endgames.jsonl"), endgame, "endgames", True),
    ]


def time_ours(measure: Measure, lines: list[dict]) -> dict:
    seconds = count = 0
    for work in map(measure.ours, lines):
        started = time.thread_time()
        count += work()
        seconds += time.thread_time() - started
    return {"seconds": seconds, "count": count}


def time_magpie(driver: Path, measure: Measure, lines: list[dict]) -> dict:
    command = [driver.absolute(), measure.magpie_mode]
    return json.loads(subprocess.check_output(command, input=as_input(lines), text=True))


def as_input(lines: list[dict]) -> str:
    return "".join(json.dumps(line) + "\n" for line in lines)


def shown(totals: list[tuple[float, float]], form: str) -> str:
    value, low, high = mean(totals)
    return f"{value:{form}} ({low:{form}} to {high:{form}})"


def report(measure: Measure, driver: Path | None, rounds: int) -> None:
    scale, form = {"µs": (1e6, ".0f"), "ms": (1e3, ".1f")}[measure.unit]
    shares = [measure.lines[n::rounds] if measure.is_slow else measure.lines for n in range(rounds)]
    runs = {"ours": [], "MAGPIE": []} if driver else {"ours": []}
    for lines in shares:
        runs["ours"].append(time_ours(measure, lines))
        if driver:
            runs["MAGPIE"].append(time_magpie(driver, measure, lines))

    print(measure.title)
    sizes = list(map(len, shares))
    seconds = {name: [run["seconds"] for run in own] for name, own in runs.items()}
    for name, own in runs.items():
        each = [(spent * scale, size) for spent, size in zip(seconds[name], sizes, strict=True)]
        peaks = [run["peak_bytes"] / 1e6 for run in own if "peak_bytes" in run]
        memory = f", in {max(peaks):.0f} MB" if peaks else ""
        print(f"  {name:7}{shown(each, form)} {measure.unit} each{memory}")
    if driver:
        ratio = list(zip(seconds["MAGPIE"], seconds["ours"], strict=True))
        print(f"  ours is {shown(ratio, '.1f')} times as fast")

    # A count of endgames is of those solved exactly, and of lists the plays in them.
    counts = {name: sum(run["count"] for run in own) for name, own in runs.items()}
    if measure.magpie_mode == "list":
        if len(set(counts.values())) > 1:
            sys.exit(f"The engines list different numbers of plays: {counts}")
    elif set(counts.values()) != {sum(sizes)}:
        sys.exit(f"Of {sum(sizes)} answers, not all are right: {counts}")


def peak_megabytes_of_solve(cache: Path) -> float:
    """Of a whole `letterhall solve` that finds the best move of every position."""
    lines = case_lines("crossword_bench.jsonl")
    command = [Path(sys.executable).with_name("letterhall"), "solve", "--cache-dir", cache]
    command += ["--words", WORDS, "--rules", RULES]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as solve:
        for line in lines:
            solve.stdin.write(as_input([line | {"ask": "move", "level": "expert"}]))
            solve.stdin.flush()
            assert "action" in json.loads(solve.stdout.readline())
        return peak_resident_bytes(solve.pid) / 1e6


def peak_resident_bytes(pid: int) -> int:
    """Linux keeps the peak. Elsewhere the present size must do."""
    status = Path(f"/proc/{pid}/status")
    if not status.exists():
        return psutil.Process(pid).memory_info().rss
    return 1024 * int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1])


@click.command(help=__doc__)
@click.option(
    "--magpie",
    type=click.Path(exists=True, dir_okay=False, executable=True, path_type=Path),
    envvar="LETTERHALL_MAGPIE",
    show_envvar=True,
    help="A driver program linked with MAGPIE.",
)
@click.option("--rounds", type=click.IntRange(2, 30), default=6, show_default=True)
def main(magpie: Path | None, rounds: int) -> None:
    if not WORDS.exists():
        print(f"Skipped: there are no positions in {CASES}. Set LETTERHALL_CASES.")
        return
    print("CPU time on one thread, with 95% intervals over the rounds.")
    with tempfile.TemporaryDirectory() as folder:
        for start in ("first", "later"):
            megabytes = peak_megabytes_of_solve(Path(folder))
            print(f"Peak memory of `letterhall solve`, {start} start: {megabytes:.0f} MB")
        computer = offline_computer(WORDS, RULES, Path(folder))
        computer.crossword.warm()
        for measure in measures(computer):
            report(measure, magpie, rounds)


if __name__ == "__main__":
    main()
