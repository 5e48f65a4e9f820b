"""The learned leave values and winning chances, and the self-play that learns them."""

import lzma
import sys
from array import array
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from ai_svc.crossword.rule_sets import kernel_rules, stall, tile_counts
from ai_svc.kernel import _crossword as kernel
from letterhall.rules import LETTERIO
from letterhall.rules.crossword import CrosswordRules

_FOLDER = files("ai_svc.crossword") / "strategies"
NAMES = sorted(file.name.removesuffix(".xz") for file in _FOLDER.iterdir())


def strategy_for(rules: CrosswordRules) -> kernel.Strategy:
    """A rule set that has none of its own gets the one with the most similar bag."""
    if rules.name in NAMES:
        return shipped(rules.name)
    if rules.random_tiles:
        return shipped("literati")
    return shipped("letterio" if tile_counts(rules) == LETTERIO.tiles else "classic")


@cache
def shipped(name: str) -> kernel.Strategy:
    return unpack(_FOLDER.joinpath(f"{name}.xz").read_bytes())


def untrained() -> kernel.Strategy:
    """Every leave is worth nothing."""
    return kernel.Strategy(array("h", [0]) * kernel.STRATEGY_ENTRIES)


def unpack(packed: bytes) -> kernel.Strategy:
    return kernel.Strategy(_to_or_from_little_endian(lzma.decompress(packed)))


def next_generation(
    words: kernel.Lexicon, rules: CrosswordRules, parent: kernel.Strategy, seeds: Iterable[int]
) -> bytes:
    """Play a game for each seed, on each of the rule set's boards in turn. Returns it packed."""
    boards = [kernel_rules(rules, rules.scoring(layout)) for layout in rules.layouts]
    trainer = kernel.Trainer(words, parent, stall(rules, seats=2))
    for seed in seeds:
        trainer.play(boards[seed % len(boards)], seed)
    return lzma.compress(_to_or_from_little_endian(trainer.table()))


def _to_or_from_little_endian(table: bytes) -> bytes:
    entries = array("h", table)
    if sys.byteorder == "big":
        entries.byteswap()
    return entries.tobytes()
