"""What learned leaves are worth, and the first player's edge, from games played inside the kernel.

That is some twenty times as fast as the arena, whose referee is the Python rules.
"""

import click

from ai_svc.arena.estimates import mean, share
from letterhall.levels import Level
from letterhall.rules import LETTERIO
from letterhall.rules.crossword import CrosswordRules
from letterhall_cli.solve import computer_options, offline_computer


def summary(sets: list[list[int]]) -> str:
    """Of one side's spreads, grouped by deal."""
    wins = share([(sum((s > 0) + (s == 0) / 2 for s in games), len(games)) for games in sets])
    spread = mean([(sum(games), len(games)) for games in sets])
    return "wins {:.1%} ({:.1%} to {:.1%}), by {:+.1f} ({:+.1f} to {:+.1f})".format(*wins, *spread)


def seeds(games: int) -> range:
    """Training deals from seed 0 up."""
    return range(2**32, 2**32 + games)


def first_lead(computer, rules, levels: list[Level], seed: int, layout: str | None = None) -> int:
    (own, other), _ = computer.engine(LETTERIO).play_out(rules, layout, levels, seed)
    return own - other


def expert_against_greedy(computer, rules: CrosswordRules, games: int) -> str:
    levels = [Level.EXPERT, Level.GREEDY]
    return summary(
        [
            [way * first_lead(computer, rules, levels[::way], seed) for way in (1, -1)]
            for seed in seeds(games)[::2]
        ]
    )


@click.command(help=__doc__)
@click.argument("game")
@click.option("--games", type=click.IntRange(4, 1_000_000), default=10_000, show_default=True)
@computer_options
def main(game: str, games: int, **sources) -> None:
    computer = offline_computer(**sources)
    rules = computer.rule_sets.get(game)
    if not isinstance(rules, CrosswordRules):
        raise click.ClickException(f"{game!r} is not a crossword rule set.")

    print(f"{rules.title}, {games:,} games a line, with 95% intervals.")
    print(f"expert against greedy: {expert_against_greedy(computer, rules, games)}", flush=True)
    for layout in rules.layouts:
        leads = [[first_lead(computer, rules, [Level.EXPERT] * 2, n, layout)] for n in seeds(games)]
        print(f"first of two experts, {layout} board: {summary(leads)}", flush=True)


if __name__ == "__main__":
    main()
