"""The computer in each bundled list: how soon it is ready, and whether `expert` beats `greedy`.

It stops if the fast generator differs from the plain one in a game on the whole list.
"""

import tempfile
import time
from pathlib import Path

import click

from ai_svc.computer import position_in
from ai_svc.kernel import _crossword as kernel
from ai_svc.kernel import alphabet_forms
from bench.crossword_strength import expert_against_greedy
from letterhall_cli.solve import offline_computer
from tests.ai_svc.crossword.tables import expert_turns
from tests.ai_svc.crossword.test_generator import assert_shortcuts_hold

LISTS = ("modern", "nl", "de", "fr", "es")


def check_generator(computer) -> int:
    words = computer.words
    image = kernel.build_lexicon(words.text.decode(), alphabet_forms(words.alphabet.letters))
    built = kernel.Lexicon(image)
    turns = expert_turns(computer, computer.rule_sets["letterio"], seed=1)
    games = [game for game in turns if game.position.ground_covered]
    for game in games:
        assert_shortcuts_hold(position_in(game).to_kernel(built, built))
    return len(games)


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(LISTS))
@click.option("--games", type=click.IntRange(4, 1_000_000), default=1000, show_default=True)
def main(names: tuple[str, ...], games: int) -> None:
    for name in names or LISTS:
        with tempfile.TemporaryDirectory() as folder:
            computer = offline_computer(None, None, Path(folder), name, is_polite=True)
            started = time.process_time()
            computer.warm()
            print(f"{name}: ready in {time.process_time() - started:.2f} s of CPU time")
            print(f"  the generators agree in {check_generator(computer)} positions")
            for game in ("letterio", "literati"):
                result = expert_against_greedy(computer, computer.rule_sets[game], games)
                print(f"  {game}: expert {result}", flush=True)


if __name__ == "__main__":
    main()
