"""Letterio.

The values are the published ones, as are the counts of E O T H Y W A I K V J X Z Q and the blank.
The other counts follow the published method: the letters of FrequencyWords' `en_50k` (Hermit Dave,
from OpenSubtitles, CC BY-SA 4.0) shared out over 103 tiles by Sainte-Laguë. The boards are ours.
"""

from letterhall.rules.actions import BLANK
from letterhall.rules.crossword.rules import CrosswordRules
from letterhall.rules.squares import Rows

# For each value in points, how many there are of each tile.
_TILES = {
    0: {BLANK: 2},
    1: {"E": 12, "O": 9, "T": 9, "A": 7, "N": 7, "I": 6},
    2: {"H": 6, "S": 5, "R": 5, "L": 4, "U": 4, "D": 4},
    3: {"Y": 3, "W": 3, "M": 3, "G": 2, "C": 2},
    4: {"F": 2, "B": 2, "P": 2, "K": 1},
    5: {"V": 1},
    8: {"J": 1, "X": 1},
    9: {"Z": 1},
    10: {"Q": 1},
}


def _mirrored(top_left_quarter: str) -> Rows:
    top = [row + row[-2::-1] for row in top_left_quarter.split()]
    return (*top, *top[-2::-1])


_COURTYARD = _mirrored("""
    d..t...T
    .T...d..
    ....D..d
    t..D..d.
    ..D.....
    .d...t..
    ...d..d.
    T.d....D
""")

_LANTERN = _mirrored("""
    t......T
    ...D..d.
    ..d..D..
    .D..t...
    ...t...d
    ..D...d.
    .d...d..
    T...d...
""")

_FIREWORKS = _mirrored("""
    D.d...t.
    ....T...
    d.t...d.
    ...D...d
    .T...d..
    ....d...
    t.d...t.
    ...d...D
""")

LETTERIO = CrosswordRules(
    name="letterio",
    title="Letterio",
    layouts={"courtyard": _COURTYARD, "lantern": _LANTERN, "fireworks": _FIREWORKS},
    values=dict(
        sorted((tile, points) for points, tiles in _TILES.items() for tile in tiles if points)
    ),
    bingo=40,
    tiles=dict(sorted(item for tiles in _TILES.values() for item in tiles.items())),
)
