"""A rule set, put the way the kernel takes it."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from ai_svc.kernel import _crossword as kernel
from ai_svc.kernel import alphabet_forms
from letterhall.rules import LETTERIO, Rows
from letterhall.rules.crossword import CrosswordRules, Scoring
from letterhall.rules.turns import WORDLESS_ROUNDS


def tile_counts(rules: CrosswordRules) -> Counter[str]:
    return _or_borrowed(rules.tiles)


def _or_borrowed(tiles: Mapping[str, int]) -> Counter[str]:
    """A rule set that only scores plays, and names no tiles, borrows Letterio's bag."""
    return Counter({tile: n for tile, n in tiles.items() if n > 0} or LETTERIO.tiles)


def game_tiles(rules: CrosswordRules) -> int:
    return rules.random_tiles or tile_counts(rules).total()


def kernel_rules(rules: CrosswordRules, scoring: Scoring) -> kernel.Rules:
    return _kernel_rules(
        tuple(scoring.layout),
        tuple(scoring.values.items()),
        scoring.bingo,
        tuple(rules.tiles.items()),
        rules.random_tiles,
        rules.swap_reserve,
        rules.alphabet.letters,
    )


@lru_cache(maxsize=32)
def _kernel_rules(
    layout: Rows,
    values: tuple[tuple[str, int], ...],
    bingo: int,
    counts: tuple[tuple[str, int], ...],
    random: int | None,
    reserve: int,
    letters: str,
) -> kernel.Rules:
    value_of, tiles = dict(values), "".join(_or_borrowed(dict(counts)).elements())
    return kernel.Rules(
        layout,
        [value_of.get(letter, 0) for letter in sorted(letters)],
        bingo,
        tiles,
        bool(random),
        random or len(tiles),
        reserve,
        alphabet_forms(letters),
    )


def stall_limits(rules: CrosswordRules, seats: int) -> tuple[int, int]:
    """How many passes in a row, and how many turns without a word, end a game."""
    passes = rules.passes_to_end * (seats if rules.passes_each else 1)
    return passes, rules.scoreless_to_end or WORDLESS_ROUNDS * seats


def stall(rules: CrosswordRules, seats: int, passes: int = 0, wordless: int = 0) -> kernel.Stall:
    most_passes, most_wordless = stall_limits(rules, seats)
    passes_left, wordless_left = max(1, most_passes - passes), max(1, most_wordless - wordless)
    return kernel.Stall(passes_left, wordless_left, most_passes, most_wordless)
