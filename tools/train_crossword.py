"""Learn the crossword AI's leave values and winning chances by self-play on the standard list.

Each generation is saved as it ends, so a run that was stopped carries on from there.
"""

from pathlib import Path

import click
from tqdm import tqdm

from ai_svc.crossword import strategy
from ai_svc.kernel import _crossword as kernel
from letterhall.gcg.rule_sets import CLASSIC
from letterhall.rules import RULE_SETS
from letterhall.rules.crossword import CrosswordRules
from lexicon_svc.bundled import bundled_words

ROOT = Path(__file__).parents[1]
RULES = {
    rules.name: rules
    for rules in (*RULE_SETS.values(), CLASSIC)
    if isinstance(rules, CrosswordRules)
}

# The early generations only need to settle the values of single tiles and pairs.
GAMES = (300, 300, 500, 500, 1_000, 3_000, 20_000)


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(list(RULES)))
@click.option("--work-dir", type=Path, default=ROOT / "build" / "training", show_default=True)
def main(name: str, work_dir: Path) -> None:
    words = kernel.Lexicon(kernel.build_lexicon("\n".join(bundled_words("standard"))))
    work_dir.mkdir(parents=True, exist_ok=True)
    parent = strategy.untrained()
    for generation, games in enumerate(GAMES):
        saved = work_dir / f"{name}-{generation}.xz"
        if not saved.exists():
            first_seed = sum(GAMES[:generation])
            seeds = tqdm(range(first_seed, first_seed + games), saved.stem, unit="game")
            draft = saved.with_suffix(".part")
            draft.write_bytes(strategy.next_generation(words, RULES[name], parent, seeds))
            draft.replace(saved)
        parent = strategy.unpack(saved.read_bytes())
    shipped = ROOT / "services" / "ai_svc" / "crossword" / "strategies" / f"{name}.xz"
    shipped.write_bytes(saved.read_bytes())
    click.echo(f"Wrote {shipped.stat().st_size:,} bytes to {shipped}")


if __name__ == "__main__":
    main()
