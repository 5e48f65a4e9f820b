"""The learned leave values and winning chances, and the self-play that learns them."""

import json
import lzma
import sys
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from importlib.resources import files

from ai_svc.crossword.rule_sets import kernel_rules, stall, tile_counts
from ai_svc.crossword.rules_of_thumb import guessed_weights
from ai_svc.kernel import _crossword as kernel
from letterhall.rules import ENGLISH, LETTERIO, Alphabet
from letterhall.rules.crossword import CrosswordRules

_FOLDER = files("ai_svc.crossword") / "strategies"
NAMES = sorted(f.name.removesuffix(".xz") for f in _FOLDER.iterdir() if f.name.endswith(".xz"))
"""The English ones. Those of another language are named as in `de/letterio`."""
_ENGLISH_LETTERS = len(ENGLISH.letters)
# A bag with more of its tiles changed than this is not that language's.
_MOST_TILES_CHANGED = 0.15


def strategy_for(rules: CrosswordRules) -> kernel.Strategy:
    """A rule set that has none of its own gets the one with the most similar bag."""
    if rules.tile_set or rules.alphabet != ENGLISH:
        bag, values = tuple(tile_counts(rules).items()), tuple(rules.values.items())
        return _for_tiles(rules.alphabet, bag, values, bool(rules.random_tiles))
    if rules.name in NAMES:
        return shipped(rules.name)
    if rules.random_tiles:
        return shipped("literati")
    return shipped("letterio" if tile_counts(rules) == LETTERIO.tiles else "classic")


@lru_cache(maxsize=16)
def _for_tiles(
    alphabet: Alphabet,
    bag: tuple[tuple[str, int], ...],
    values: tuple[tuple[str, int], ...],
    is_random: bool,
) -> kernel.Strategy:
    game, tiles = "literati" if is_random else "letterio", Counter(dict(bag))
    changes = {
        language: max((tiles - known).total(), (known - tiles).total())
        for language, known in trained_bags().items()
        if known.keys() == tiles.keys()
    }
    if changes and min(changes.values()) <= _MOST_TILES_CHANGED * tiles.total():
        language = min(changes, key=changes.__getitem__)
        return shipped(f"{language}/{game}", len(alphabet.letters))
    return guessed(alphabet, dict(values), game)


@cache
def trained_bags() -> dict[str, Counter[str]]:
    """By language: the bag with which its values were learned."""
    return {
        folder.name: Counter(json.loads(folder.joinpath("bag.json").read_bytes()))
        for folder in _FOLDER.iterdir()
        if folder.is_dir()
    }


def shipped(name: str, letters: int = _ENGLISH_LETTERS) -> kernel.Strategy:
    return _shipped(name, letters)


@cache
def _shipped(name: str, letters: int) -> kernel.Strategy:
    return unpack(_FOLDER.joinpath(f"{name}.xz").read_bytes(), letters)


def guessed(alphabet: Alphabet, values: Mapping[str, int], game: str) -> kernel.Strategy:
    """Leaves by rules of thumb, and the winning chances that were learned in English."""
    letters, weights = len(alphabet.letters), guessed_weights(alphabet, values)
    english = _to_or_from_little_endian(lzma.decompress((_FOLDER / f"{game}.xz").read_bytes()))
    table = array("h", [0]) * kernel.strategy_entries(letters)
    table[: len(weights)] = array("h", weights)
    table[-kernel.ODDS_ENTRIES :] = array("h", english)[-kernel.ODDS_ENTRIES :]
    return kernel.Strategy(table, letters)


def untrained(letters: int = _ENGLISH_LETTERS) -> kernel.Strategy:
    """Every leave is worth nothing."""
    return kernel.Strategy(array("h", [0]) * kernel.strategy_entries(letters), letters)


def unpack(packed: bytes, letters: int = _ENGLISH_LETTERS) -> kernel.Strategy:
    return kernel.Strategy(_to_or_from_little_endian(lzma.decompress(packed)), letters)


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
