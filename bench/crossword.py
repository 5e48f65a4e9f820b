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
from itertools import combinations
from math import inf
from pathlib import Path
from random import Random

import click
import psutil

from ai_svc.arena.estimates import mean
from ai_svc.computer import Computer
from ai_svc.crossword.position import to_action
from ai_svc.engine.budget import Budget
from ai_svc.kernel import _crossword as kernel
from letterhall.levels import Level
from letterhall.rules import LETTERIO, Play
from letterhall_cli.solve import offline_computer
from tests.support.cases import CASES, case_lines

GAMES = 300
# A simulation tries each of the best moves on each deal, with so many static replies.
SIMULATIONS, CANDIDATES, DEALS, PLIES = 120, 15, 20, 2
LEAST_BAG = 15
WORDS, RULES = CASES / "words.txt", CASES / "rules.json"


@dataclass(frozen=True)
class Measure:
    title: str
    lines: list[dict]
    """Shared out among the rounds if `is_slow`. Otherwise each round takes them all."""
    ours: Callable[[dict], Callable[[], object]]
    """Sets a line up, and gives the work to time."""
    answer: Callable[[dict, object], object]
    """Puts what the work returned as JSON."""
    expected: Callable[[dict], object]
    """The right answer, from a source other than the code that is timed."""
    magpie_mode: str
    magpie_agrees: bool = False
    """Whether MAGPIE must answer alike. Its own leave values give it other best moves and games."""
    is_slow: bool = False
    trials: int = 0
    """In each line, if the figure is to be trials a second."""


def spelled(move: kernel.Move) -> dict:
    return {"tiles": sorted(map(list, move.tiles)), "score": move.score}


def measures(computer: Computer, positions: list[dict]) -> list[Measure]:
    engine = computer.engine(LETTERIO)
    words = kernel.Lexicon(kernel.build_lexicon(computer.words.text.decode()))

    def view_of(line):
        return computer.read(line).to_kernel(words, words)

    def best_answer(line, moves):
        """Of moves that tie, any will do. The rules say what the one chosen really scores."""
        position, action = computer.read(line), to_action(moves[0])
        is_sound = True
        if isinstance(action, Play):
            outcome = position.scoring.judge(position.board, action.tiles)
            is_sound = outcome.score == moves[0].score and all(
                word in computer.words for word in outcome.words
            )
        return {"equity": round(moves[0].equity, 2), "is_sound": is_sound}

    def best_by_brute_force(line):
        view, rack = view_of(line), line["rack"]
        values = [play.equity for play in view.plays(plain=True)]
        position = computer.read(line)
        if position.tiles_in_bag >= position.rules.swap_reserve:
            parts = (part for size in range(len(rack)) for part in combinations(rack, size + 1))
            values += (view.worth_of_using("".join(part)) for part in parts)
        return {"equity": round(max(values, default=view.passing().equity), 2), "is_sound": True}

    def totals(_line, counted):
        return dict(zip(("moves", "score_sum", "best_score"), counted, strict=True))

    def totals_by_brute_force(line):
        """Stops at a play that only one of the two generators lists."""
        view = view_of(line)
        fast, plain = ({str(spelled(m)) for m in view.plays(slow)} for slow in (False, True))
        if fast != plain:
            sys.exit(f"The generators differ on {min(fast ^ plain)} in {json.dumps(line)}")
        scores = [play.score for play in view.plays(plain=True)]
        return totals(line, (len(scores), sum(scores), max(scores, default=0)))

    def game(line):
        rules = computer.rule_sets[line["rules"]]
        return partial(engine.play_out, rules, None, [Level.EXPERT] * 2, line["seed"])

    def simulation(line):
        view = view_of(line)
        moves = view.best(CANDIDATES)
        return partial(view.simulate, moves, line["seed"], 0, DEALS, PLIES, 1, 0, inf, inf)

    early = [line for line in positions if line["bag"] >= LEAST_BAG]
    simulations = [
        line | {"seed": seed, "deals": DEALS, "plies": PLIES}
        for seed, line in enumerate(Random(0).sample(early, min(SIMULATIONS, len(early))))
    ]
    games = [{"rules": positions[0]["rules"], "seed": seed} for seed in range(GAMES)]
    return [
        Measure(
            "Best static move",
            positions,
            lambda line: partial(view_of(line).best, 1),
            best_answer,
            best_by_brute_force,
            "best",
        ),
        Measure(
            "All plays, scored",
            positions,
            lambda line: view_of(line).count,
            totals,
            totals_by_brute_force,
            "list",
            True,
        ),
        # No other program plays these games, so they are only held to repeat from their seeds.
        Measure(
            "Static self-play game",
            games,
            game,
            lambda _line, result: result,
            lambda line: game(line)(),
            "games",
        ),
        Measure(
            "Simulation",
            simulations,
            simulation,
            lambda _line, results: sum(map(len, results)),
            lambda _line: CANDIDATES * DEALS,
            "trials",
            magpie_agrees=True,
            is_slow=True,
            trials=CANDIDATES * DEALS,
        ),
    ]


def check_endgames(computer: Computer, lines: list[dict]) -> None:
    """Their speed is bench.endgames' to measure."""
    solve = computer.engine(LETTERIO).endgame
    answers = [solve(computer.read(line), line["opponent_rack"], Budget(inf))[1:] for line in lines]
    check_agreement("Ours", lines, {"answers": answers}, [(line["spread"], True) for line in lines])
    print(f"All {len(lines)} endgames have their recorded spreads.")


def time_ours(measure: Measure, lines: list[dict]) -> dict:
    seconds, results = 0, []
    for work in map(measure.ours, lines):
        started = time.thread_time()
        results.append(work())
        seconds += time.thread_time() - started
    return {"seconds": seconds, "answers": list(map(measure.answer, lines, results))}


def check_agreement(name: str, lines: list[dict], run: dict, expected: list) -> None:
    answers = run.get("answers", [])
    if len(answers) != len(lines):
        sys.exit(f"{name} gave {len(answers)} answers to {len(lines)} lines.")
    for line, answer, right in zip(lines, answers, expected, strict=True):
        if answer != right:
            sys.exit(f"{name} answered {answer}, not {right}, to {json.dumps(line)}")


def time_magpie(driver: Path, measure: Measure, lines: list[dict]) -> dict:
    command = [driver.absolute(), measure.magpie_mode]
    return json.loads(subprocess.check_output(command, input=as_input(lines), text=True))


def as_input(lines: list[dict]) -> str:
    return "".join(json.dumps(line) + "\n" for line in lines)


def shown(totals: list[tuple[float, float]], form: str) -> str:
    value, low, high = mean(totals)
    return f"{value:{form}} ({low:{form}} to {high:{form}})"


def report(measure: Measure, driver: Path | None, rounds: int) -> None:
    shares = [measure.lines[n::rounds] if measure.is_slow else measure.lines for n in range(rounds)]
    runs = {"ours": [], "MAGPIE": []} if driver else {"ours": []}
    right = {id(line): measure.expected(line) for line in measure.lines}
    for lines in shares:
        expected = [right[id(line)] for line in lines]
        runs["ours"].append(time_ours(measure, lines))
        check_agreement("Ours", lines, runs["ours"][-1], expected)
        if driver:
            runs["MAGPIE"].append(time_magpie(driver, measure, lines))
            if measure.magpie_agrees:
                check_agreement("MAGPIE", lines, runs["MAGPIE"][-1], expected)

    print(measure.title)
    sizes = list(map(len, shares))
    seconds = {name: [run["seconds"] for run in own] for name, own in runs.items()}
    for name, own in runs.items():
        timed = list(zip(seconds[name], sizes, strict=True))
        if measure.trials:
            rates = [(size * measure.trials, spent) for spent, size in timed]
            figure = f"{shown(rates, ',.0f')} trials a second"
        else:
            figure = f"{shown([(spent * 1e6, size) for spent, size in timed], '.0f')} µs each"
        peaks = [run["peak_bytes"] / 1e6 for run in own if "peak_bytes" in run]
        memory = f", in {max(peaks):.0f} MB" if peaks else ""
        print(f"  {name:7}{figure}{memory}")
    if driver:
        ratio = list(zip(seconds["MAGPIE"], seconds["ours"], strict=True))
        print(f"  ours is {shown(ratio, '.2f')} times as fast")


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
        computer.engine(LETTERIO).warm()
        for measure in measures(computer, case_lines("crossword_bench.jsonl")):
            report(measure, magpie, rounds)
        check_endgames(computer, case_lines("crossword_endgames.jsonl"))


if __name__ == "__main__":
    main()
