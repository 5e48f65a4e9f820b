"""How words are used: how often, and which give offence. The same for every list."""

from collections.abc import Mapping
from functools import cache

from lexicon_svc.bundled import bundled_words


@cache
def ranks() -> Mapping[str, int]:
    """Each common word's place by frequency in subtitles, from 1."""
    return {word: rank for rank, word in enumerate(bundled_words("common"), start=1)}


@cache
def offensive_words() -> frozenset[str]:
    """Slurs and the coarsest obscenities. People may play them; the computer does not."""
    return frozenset(bundled_words("offensive"))
