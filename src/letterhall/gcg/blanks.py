"""Which of a play's tiles were blanks, when its letter case cannot be trusted to say."""

from collections import Counter
from itertools import combinations

from letterhall.rules import BLANK, PlacedTile

Tiles = tuple[PlacedTile, ...]
_MAX_BLANKS_IN_AN_UNKNOWN_RACK = 2


def is_held(tiles: Tiles, rack: str) -> bool:
    return Counter(tile.on_rack for tile in tiles) <= Counter(rack)


def readings(written: Tiles, rack: str, *, trust_case: bool) -> list[Tiles]:
    """What may have been laid, likeliest first. It is `written` unless that cannot be right."""
    if trust_case and is_held(written, rack):
        return [written]
    most_blanks = rack.count(BLANK) if rack else _MAX_BLANKS_IN_AN_UNKNOWN_RACK
    possible = [
        tuple(tile._replace(blank=tile in blanks) for tile in written)
        for count in range(most_blanks + 1)
        for blanks in combinations(written, count)
    ]
    if rack:
        return [tiles for tiles in possible if is_held(tiles, rack)]
    return [written] if trust_case else possible
