"""How a language's words are used: how often, and which give offence."""

from collections.abc import Mapping
from functools import cache, cached_property

from lexicon_svc.bundled import STANDARD, bundled_words, part_of


class Usage:
    """That of a bundled list, or none at all. Each part is read when first wanted."""

    def __init__(self, list_name: str | None) -> None:
        self._list_name = list_name

    def common(self) -> list[str]:
        """The words that have a rank, commonest first."""
        return self._read("common")

    @cached_property
    def ranks(self) -> Mapping[str, int]:
        """Each common word's place by frequency in subtitles, from 1."""
        return {word: rank for rank, word in enumerate(self.common(), start=1)}

    @cached_property
    def offensive(self) -> frozenset[str]:
        """Slurs and the coarsest obscenities. People may play them; the computer does not."""
        return frozenset(self._read("offensive"))

    @cached_property
    def coarse(self) -> frozenset[str]:
        """Milder words, which are still unfit for a family's table."""
        return frozenset(self._read("coarse"))

    def _read(self, part: str) -> list[str]:
        return bundled_words(part_of(self._list_name, part)) if self._list_name else []


@cache
def usage_of(list_name: str | None) -> Usage:
    return Usage(list_name)


def ranks() -> Mapping[str, int]:
    return usage_of(STANDARD).ranks


def offensive_words() -> frozenset[str]:
    return usage_of(STANDARD).offensive
