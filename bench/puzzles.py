"""Makes a year of daily puzzles in English and a month in each other list, and checks each one.

The check shares no search with the maker. Crosswords use the plain move generator, and Letterpress
a scan of the whole list. Results are kept in a journal, so a run that is stopped can go on.
"""

import hashlib
import json
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import fmean, median

import click

from ai_svc.analysis.puzzles import make_puzzle
from ai_svc.computer import Computer
from ai_svc.engine.budget import Budget
from game_svc.model.puzzle import day_named, puzzle_id
from letterhall.rules import RULE_SETS
from letterhall_cli.solve import offline_computer
from letterhall_cli.words import word_list
from tests.ai_svc.puzzle_checks import Checker

DAYS = {"standard": 365, "modern": 31, "nl": 31, "de": 31, "fr": 31, "es": 31}


def as_served(name: str) -> Computer:
    words = offline_computer(None, None, None, name, is_polite=True).words
    return Computer(replace(words, coarse=frozenset(word_list(None, name, None).usage.coarse)))


def made_and_checked(computer: Computer, checker: Checker, rules: str, seed: str) -> dict:
    started = time.process_time()
    puzzle = make_puzzle(computer, computer.rule_sets[rules], seed, set(), Budget(60))
    seconds = time.process_time() - started
    assert puzzle, f"{seed} has no puzzle"
    word, margin = checker.check(puzzle)
    position = hashlib.sha256(repr(puzzle.game.position).encode()).hexdigest()[:16]
    return {"id": seed, "seconds": seconds, "word": word, "margin": margin, "position": position}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(DAYS)))
@click.option("--first-day", default="2027-01-01", show_default=True)
@click.option("--journal", type=click.Path(path_type=Path), default="build/puzzles.jsonl")
def main(names: tuple[str, ...], first_day: str, journal: Path) -> None:
    journal.touch()
    done = {row["id"]: row for row in map(json.loads, journal.read_text().splitlines())}
    for name in names or DAYS:
        computer = as_served(name)
        computer.warm()
        checker = Checker(computer.words)
        for rules in RULE_SETS:
            seeds = [puzzle_id(rules, name, day_named(first_day) + n) for n in range(DAYS[name])]
            with journal.open("a", buffering=1) as file:
                for seed in (seed for seed in seeds if seed not in done):
                    done[seed] = made_and_checked(computer, checker, rules, seed)
                    print(json.dumps(done[seed]), file=file)
            rows = [done[seed] for seed in seeds]
            assert len({row["position"] for row in rows}) == len(rows), "a position came twice"
            seconds, answers = [row["seconds"] for row in rows], Counter(r["word"] for r in rows)
            print(
                f"{name} {rules}: {len(rows)} checked, {len(answers)} different answers, "
                f"median margin {median(row['margin'] for row in rows):g}; "
                f"made in {fmean(seconds):.2f} s of CPU time, at most {max(seconds):.1f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
