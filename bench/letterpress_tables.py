"""How a Letterpress table's options change its games: a Markdown table, from the arena.

Every seat is taken by the same level, so the first player's fair share is one over the players.
"""

import json
import subprocess
import sys
from pathlib import Path

import click

# What differs from the default table: its name, its players and its flags.
TABLES = [
    ("Default", 2, ""),
    ("`plus`", 2, "--board plus"),
    ("`large`", 2, "--board large"),
    ("`huge`", 2, "--board huge"),
    ("`pairs`", 2, "--letters pairs"),
    ("`tricky`", 2, "--letters tricky"),
    ("`prefix`", 2, "--repeats prefix"),
    ("3 players", 3, ""),
    ("4 players", 4, ""),
    ("6 players", 6, ""),
    ("3 players, `plus`", 3, "--board plus"),
    ("5 rounds", 2, "--rounds 5"),
    ("10 rounds", 2, "--rounds 10"),
    ("10 rounds, `tricky`", 2, "--rounds 10 --letters tricky"),
    ("8 rounds, 3 players, `plus`", 3, "--rounds 8 --board plus"),
    ("6 rounds, 4 players, `large`", 4, "--rounds 6 --board large"),
]
MEASURES = {"Turns": "turns", "Stalemates, %": "stalemates", "First wins, %": "first_player_wins"}
LEVELS = ("normal", "expert")


def summary_of(players, flags, games, more):
    arena = [sys.executable, "-m", "letterhall", "arena", "--game", "letterpress", "--json"]
    command = [*arena, *players, *flags.split(), "--games", str(games), *more]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def cell(summary, key):
    scale = 1 if key == "turns" else 100
    value, low, high = (round(scale * summary[key][part]) for part in ("value", "low", "high"))
    return str(value) if low == high else f"{value} ({low} to {high})"


def print_row(cells):
    print("|", " | ".join(cells), "|", flush=True)


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(2), default=200, show_default=True, help="A cell.")
@click.option("--jobs", type=click.IntRange(1), help="The default is one for each core.")
@click.option("--out", type=Path, metavar="DIR", help="Keep the games here, and resume from here.")
def main(games, jobs, out):
    if out:
        out.mkdir(parents=True, exist_ok=True)
    heads = ["Table", *(f"{name}: `{level}`" for level in LEVELS for name in MEASURES)]
    print_row(heads)
    print_row(["---"] * len(heads))
    for name, seats, flags in TABLES:
        cells = [name]
        for level in LEVELS:
            more = ["--jobs", str(jobs)] if jobs else []
            if out:
                more += ["--out", out / f"{level}-{seats}{flags.replace(' ', '-')}.jsonl"]
            summary = summary_of([level] * seats, flags, games, more)
            cells += [cell(summary, key) for key in MEASURES.values()]
        print_row(cells)


if __name__ == "__main__":
    main()
