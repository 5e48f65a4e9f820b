"""How many full endgames the solver proves in its time. See docs/crossword-ai.md.

Each is the first position with an empty bag in a classic game between two experts, if the racks
then hold 12 to 14 tiles.
"""

import json
import time
from collections.abc import Iterator
from itertools import count, islice
from math import inf
from pathlib import Path
from statistics import median

import click

from ai_svc.arena.estimates import share
from ai_svc.computer import Computer
from ai_svc.crossword import Position
from ai_svc.kernel import _crossword as kernel
from letterhall.levels import Level
from letterhall_cli.solve import computer_options, offline_computer
from tests.ai_svc.crossword.tables import turns

LEAST_TILES = 12
FIRST_SEED = 2**32
"""The solver was tuned on games from seed 0 up."""


def full_endgames(computer: Computer, first_seed: int) -> Iterator[tuple[int, Position]]:
    for seed in count(first_seed):
        games = turns(computer, computer.rule_sets["classic"], [Level.EXPERT] * 2, seed)
        last = next(game for game in games if game.result or not game.position.bag)
        if not last.result and sum(map(len, last.position.racks)) >= LEAST_TILES:
            yield seed, Position.of(last)


def solved(position: Position, words: kernel.Lexicon, seconds: float) -> dict:
    view = position.to_kernel(words, words)
    started = time.thread_time()
    _, spread, exact = view.solve_endgame(seconds, inf)
    return {"spread": spread, "exact": exact, "seconds": time.thread_time() - started}


def proven(results: list[dict], seconds: float) -> str:
    marks = [(each["exact"] and each["seconds"] <= seconds, 1) for each in results]
    total = f"{sum(mark for mark, _ in marks)} of {len(marks)}"
    return "{}, {:.1%} ({:.1%} to {:.1%})".format(total, *share(marks))


@click.command(help=__doc__)
@click.option("--endgames", type=click.IntRange(1, 10_000), default=200, show_default=True)
@click.option("--seconds", type=click.FloatRange(0.01, 3600), default=5.0, show_default=True)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="Keeps each result. The same command goes on from there.",
)
@computer_options
def main(endgames: int, seconds: float, out: Path, **sources) -> None:
    computer = offline_computer(**sources)
    words = kernel.Lexicon(kernel.build_lexicon(computer.words.text.decode()))
    results = []
    with out.open("a+") as file:
        file.seek(0)
        saved = {(each["seed"], each["limit"]): each for each in map(json.loads, file)}
        for seed, position in islice(full_endgames(computer, FIRST_SEED), endgames):
            if not (result := saved.get((seed, seconds))):
                result = {"seed": seed, "limit": seconds} | solved(position, words, seconds)
                print(json.dumps(result), file=file, flush=True)
            results.append(result)

    games = results[-1]["seed"] - FIRST_SEED + 1
    middle = median(each["seconds"] for each in results)
    print(f"{len(results)} endgames from {games} games. The median took {middle * 1000:.0f} ms.")
    for limit in (seconds / 25, seconds / 5, seconds):
        print(f"Proven in {limit:g} s of CPU time: {proven(results, limit)}")
    if games > endgames and (first := [r for r in results if r["seed"] < FIRST_SEED + endgames]):
        print(f"Of those from the first {endgames} games: {proven(first, seconds)}")


if __name__ == "__main__":
    main()
