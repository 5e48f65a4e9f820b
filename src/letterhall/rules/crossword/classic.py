"""Classic, the game of clubs and tournaments."""

from letterhall.rules.actions import BLANK
from letterhall.rules.alphabets import ALPHABETS
from letterhall.rules.crossword.rules import CrosswordRules, PublishedSet

_TOP_HALF = (
    "T..d...T...d..T",
    ".D...t...t...D.",
    "..D...d.d...D..",
    "d..D...d...D..d",
    "....D.....D....",
    ".t...t...t...t.",
    "..d...d.d...d..",
    "T..d...D...d..T",
)

# Each letter's count and value, in the alphabet's order. Spanish has tiles of two letters.
_COUNTS_AND_VALUES = {
    "en": (
        (9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1),
        (1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10),
    ),
    "nl": (
        (6, 2, 2, 5, 18, 2, 3, 2, 4, 2, 3, 3, 3, 10, 6, 2, 1, 5, 5, 5, 3, 2, 2, 1, 1, 2),
        (1, 3, 5, 2, 1, 4, 3, 4, 1, 4, 3, 3, 3, 1, 1, 3, 10, 2, 2, 2, 4, 4, 5, 8, 8, 4),
    ),
    "de": (
        (5, 2, 2, 4, 15, 2, 3, 4, 6, 1, 2, 3, 4, 9, 3, 1, 1, 6, 7, 6, 6, 1, 1, 1, 1, 1, 1, 1, 1),
        (1, 3, 4, 1, 1, 4, 2, 2, 1, 6, 4, 2, 3, 1, 2, 4, 10, 1, 1, 1, 1, 6, 3, 8, 10, 3, 6, 8, 6),
    ),
    "fr": (
        (9, 2, 2, 3, 15, 2, 2, 2, 8, 1, 1, 5, 3, 6, 6, 2, 1, 6, 6, 6, 6, 2, 1, 1, 1, 1),
        (1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 10, 1, 2, 1, 1, 3, 8, 1, 1, 1, 1, 4, 10, 10, 10, 10),
    ),
}
_PUBLISHED = {
    language: PublishedSet(
        dict(zip(ALPHABETS[language].letters, counts, strict=True)) | {BLANK: 2},
        dict(zip(ALPHABETS[language].letters, values, strict=True)),
    )
    for language, (counts, values) in _COUNTS_AND_VALUES.items()
}

CLASSIC = CrosswordRules(
    name="classic",
    title="Classic",
    layouts={"standard": (*_TOP_HALF, *_TOP_HALF[-2::-1])},
    values=_PUBLISHED["en"].values,
    bingo=50,
    tiles=_PUBLISHED["en"].tiles,
    passes_to_end=6,
    scoreless_to_end=6,
    doubles_going_out=True,
    published_sets=_PUBLISHED,
)
