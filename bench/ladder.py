"""The ten steps: the gap between each two, how the easy ones end their games, and `matched`.

Every game is the arena's, with each deal played from both seats. The three parts share the games
of a pairing of steps, and play more when those run out.
"""

import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

import click

from ai_svc.arena import report, runner
from ai_svc.arena.estimates import share
from ai_svc.arena.journal import Journal
from ai_svc.arena.match import ArenaError, Contestant, Match, Scoresheet
from ai_svc.computer import Computer
from letterhall.levels import EXPERT_STEP, MASTER_STEP, Level
from letterhall.matching import matched_step
from letterhall.rules import RULE_SETS, Json, RuleSet, parse_options
from letterhall_cli.solve import computer_options, offline_computer

PARTS = ("gaps", "endings", "matched")
EASY_STEPS = range(1, 6)
SETTLING_GAMES, COUNTED_GAMES = 5, 10
MS = 200
# The steps were tuned on other seeds.
SEED = 2**40


@dataclass
class Pairings:
    """The games of one rule set, by the two steps that played them."""

    computer: Computer
    rules: RuleSet
    folder: Path
    master_ms: int
    jobs: int
    _played: dict[tuple[Contestant, ...], dict[int, Scoresheet]] = field(default_factory=dict)

    def summary(self, step: int, other: int, count: int) -> Json:
        """The arena's report, in which the higher step is the first player."""
        match = self._match(step, other)
        return report.summarise(match, self._games(match, match.whole_sets(count)))

    def points(self, step: int, other: int, numbers: range) -> list[float]:
        """For `step` in each of these games: 1, 0.5 or 0. It begins every other one."""
        match, points = self._match(step, other), []
        for game in self._games(match, numbers.stop)[numbers.start :]:
            seat = (game.number + (step < other)) % 2
            points.append((game.places[seat] == 1) / game.places.count(1))
        return points

    def _match(self, step: int, other: int) -> Match:
        high, low = max(step, other), min(step, other)
        players = tuple(Contestant.parse(Level.at(each)) for each in (high, low))
        ms = self.master_ms if high == MASTER_STEP else MS
        return Match(players, self.rules, parse_options(self.rules), ms, SEED + 100 * high + low)

    def _games(self, match: Match, count: int) -> list[Scoresheet]:
        played = self._played.setdefault(match.players, {})
        if any(number not in played for number in range(count)):
            name = "_".join([self.rules.name, *(player.name for player in match.players)])
            settings = match.to_json(self.computer.words.hash)
            with closing(Journal(self.folder / f"{name}.jsonl", settings)) as journal:
                played.update((game.number, game) for game in journal.resume())
                missing = [number for number in range(count) if number not in played]
                for game in runner.play(match, self.computer, missing, self.jobs):
                    played[game.number] = replace(game, text="")
                    journal.add(played[game.number])
        return [played[number] for number in range(count)]


def gaps(pairings: Pairings, games: int) -> Iterator[str]:
    for step in range(2, EXPERT_STEP + 1):
        upper = pairings.summary(step, step - 1, games)["players"][0]
        wins, spread = percent(**upper["wins"]), upper["spread"]["value"]
        yield f"step {step} beats {step - 1} in {wins} of {games:,} games, by {spread:+.1f}"


def endings(pairings: Pairings, games: int) -> Iterator[str]:
    for step in EASY_STEPS:
        summary = pairings.summary(step, step, games)
        points = summary["players"][0]["points_per_turn"]["value"]
        stalled = percent(**summary["stalemates"])
        yield f"step {step} against itself: {stalled} of {games:,} stall; {points:.1f} a turn"


def matched(pairings: Pairings, players: int) -> Iterator[str]:
    for step in range(1, EXPERT_STEP + 1):
        counted = [results[SETTLING_GAMES:] for results in careers(pairings, step, players)]
        wins = share([(sum(points for _, points in games), len(games)) for games in counted])
        met = sum(other for games in counted for other, _ in games) / players / COUNTED_GAMES
        yield f"step {step} beats matched in {percent(*wins)}, meeting step {met:.1f} on average"


def careers(pairings: Pairings, step: int, players: int) -> list[list[tuple[int, float]]]:
    """Each player's results against `matched`. No game is used twice among them."""
    results: list[list[tuple[int, float]]] = [[] for _ in range(players)]
    used = Counter[int]()
    for _ in range(SETTLING_GAMES + COUNTED_GAMES):
        chosen = [matched_step(own) for own in results]
        points = {}
        for other, count in Counter(chosen).items():
            numbers = range(used[other], used[other] + count)
            points[other] = iter(pairings.points(step, other, numbers))
            used[other] += count
        for own, other in zip(results, chosen, strict=True):
            own.append((other, next(points[other])))
    return results


def percent(value: float, low: float, high: float) -> str:
    return f"{value:.1%} ({low:.1%} to {high:.1%})"


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("names", metavar="[GAME]...", nargs=-1, type=click.Choice(list(RULE_SETS)))
@click.option("--part", "parts", type=click.Choice(PARTS), multiple=True, default=PARTS)
@click.option("--games", type=click.IntRange(2, 100_000), default=1000, help="For each gap.")
@click.option("--own-games", type=click.IntRange(2, 100_000), default=400, help="For each ending.")
@click.option("--players", type=click.IntRange(2, 10_000), default=40, help="Of each step.")
@click.option("--master-ms", type=click.IntRange(0, 10_000), default=3, help="For step 10's moves.")
@click.option("--jobs", type=click.IntRange(1, 256), default=1)
@click.option("--out", type=Path, metavar="DIR", help="Keep each game's result, and resume.")
@computer_options
def main(names, parts, games, own_games, players, master_ms, jobs, out, **sources) -> None:
    computer = offline_computer(**sources)
    measures = {
        "gaps": (gaps, games),
        "endings": (endings, own_games),
        "matched": (matched, players),
    }
    with tempfile.TemporaryDirectory() as scratch:
        folder = out or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for name in names or RULE_SETS:
            pairings = Pairings(computer, computer.rule_sets[name], folder, master_ms, jobs)
            print(f"{pairings.rules.title}, with 95% intervals")
            try:
                for measure, count in map(measures.__getitem__, parts):
                    for line in measure(pairings, count):
                        print(f"  {line}", flush=True)
            except ArenaError as error:
                raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
