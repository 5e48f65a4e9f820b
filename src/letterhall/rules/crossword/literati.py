"""Literati. Its board and values are as the Perl module Games::Literati records them."""

from letterhall.rules.crossword.letterio import LETTERIO
from letterhall.rules.crossword.rules import CrosswordRules

_LETTERS_BY_VALUE = {1: "ACDEGILMNORSTU", 2: "BHP", 3: "FKY", 4: "VW", 5: "JQXZ"}

_LAYOUT = (
    "...T..t.t..T...",
    "..d..D...D..d..",
    ".d..d.....d..d.",
    "T..t...D...t..T",
    "..d...d.d...d..",
    ".D...t...t...D.",
    "t...d.....d...t",
    "...D.......D...",
    "t...d.....d...t",
    ".D...t...t...D.",
    "..d...d.d...d..",
    "T..t...D...t..T",
    ".d..d.....d..d.",
    "..d..D...D..d..",
    "...T..t.t..T...",
)

LITERATI = CrosswordRules(
    name="literati",
    title="Literati",
    layouts={"standard": _LAYOUT},
    values=dict(
        sorted((letter, n) for n, letters in _LETTERS_BY_VALUE.items() for letter in letters)
    ),
    bingo=35,
    tiles=LETTERIO.tiles,
    seats=range(2, 6),
    random_tiles=108,
    swap_reserve=1,
    passes_to_end=2,
    passes_each=True,
)
