"""Learn the crossword AI's leave values and winning chances by self-play on a bundled list.

Each generation is saved as it ends, so a run that was stopped carries on from there.
"""

import json
from pathlib import Path

import click
from tqdm import tqdm

from ai_svc.crossword import strategy
from ai_svc.kernel import _crossword as kernel
from ai_svc.kernel import alphabet_forms
from letterhall.rules import ALPHABETS, RULE_SETS
from letterhall.rules.crossword import CrosswordRules
from lexicon_svc.lists import bundled_list

ROOT = Path(__file__).parents[1]
SHIPPED = ROOT / "services" / "ai_svc" / "crossword" / "strategies"
RULES = {rules.name: rules for rules in RULE_SETS.values() if isinstance(rules, CrosswordRules)}
LISTS = ["standard", *(language for language in ALPHABETS if language != "en")]

# The early generations only need to settle the values of single tiles and pairs.
GAMES = (300, 300, 500, 500, 1_000, 3_000, 20_000)


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(list(RULES)))
@click.option("--list", "list_name", type=click.Choice(LISTS), default=LISTS[0], show_default=True)
@click.option(
    "--games",
    type=click.IntRange(1),
    multiple=True,
    default=GAMES,
    help="How many a generation plays. Repeat it for each generation.",
)
@click.option("--work-dir", type=Path, default=ROOT / "build" / "training", show_default=True)
def main(name: str, list_name: str, games: tuple[int, ...], work_dir: Path) -> None:
    found, rules, folder = bundled_list(list_name), RULES[name], SHIPPED
    letters = found.tiles.alphabet.letters
    parent = strategy.untrained()
    if list_name != "standard":
        if rules.published_sets:
            raise click.UsageError(f"In other languages {name} borrows Letterio's values.")
        rules = rules.with_tiles(found.tiles)
        parent = strategy.guessed(rules.alphabet, rules.values, name)
        folder, work_dir = SHIPPED / list_name, work_dir / list_name
    words = kernel.Lexicon(kernel.build_lexicon(found.as_bytes().decode(), alphabet_forms(letters)))
    work_dir.mkdir(parents=True, exist_ok=True)
    for generation, count in enumerate(games):
        first_seed = sum(games[:generation])
        saved = work_dir / f"{name}-{first_seed}-{count}.xz"
        if not saved.exists():
            seeds = tqdm(range(first_seed, first_seed + count), saved.stem, unit="game")
            draft = saved.with_suffix(".part")
            draft.write_bytes(strategy.next_generation(words, rules, parent, seeds))
            draft.replace(saved)
        parent = strategy.unpack(saved.read_bytes(), len(letters))
    if folder != SHIPPED:
        folder.mkdir(exist_ok=True)
        (folder / "bag.json").write_text(json.dumps(dict(rules.tiles), indent=2) + "\n")
    shipped = folder / f"{name}.xz"
    shipped.write_bytes(saved.read_bytes())
    click.echo(f"Wrote {shipped.stat().st_size:,} bytes to {shipped}")


if __name__ == "__main__":
    main()
