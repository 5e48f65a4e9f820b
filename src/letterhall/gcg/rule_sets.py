"""Which board and values a record is scored by."""

from dataclasses import replace
from string import ascii_uppercase

from letterhall.rules import ALPHABETS, BLANK, RULE_SETS
from letterhall.rules.crossword import CrosswordRules

_CLASSIC_TOP = (
    "T..d...T...d..T",
    ".D...t...t...D.",
    "..D...d.d...D..",
    "d..D...d...D..d",
    "....D.....D....",
    ".t...t...t...t.",
    "..d...d.d...d..",
    "T..d...D...d..T",
)
_CLASSIC_VALUES = (1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10)
_CLASSIC_COUNTS = (9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1)

CLASSIC = CrosswordRules(
    name="classic",
    title="Classic",
    layouts={"standard": (*_CLASSIC_TOP, *_CLASSIC_TOP[-2::-1])},
    values=dict(zip(ascii_uppercase, _CLASSIC_VALUES, strict=True)),
    bingo=50,
    tiles=dict(zip(ascii_uppercase, _CLASSIC_COUNTS, strict=True)) | {BLANK: 2},
    passes_to_end=6,
)


# The published sets: each letter's count and value, in the alphabet's order.
_PUBLISHED = {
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


def classic_in(language: str) -> CrosswordRules:
    alphabet, (counts, values) = ALPHABETS[language], _PUBLISHED[language]
    return replace(
        CLASSIC,
        alphabet=alphabet,
        values=dict(zip(alphabet.letters, values, strict=True)),
        tiles=dict(zip(alphabet.letters, counts, strict=True)) | {BLANK: 2},
    )


def board_name(rules: CrosswordRules, layout: object) -> str:
    """What `#board-layout` says for one of our boards, such as letterio-courtyard."""
    return f"{rules.name}-{layout}"


OUR_BOARDS = {
    board_name(rules, layout): (rules, layout)
    for rules in RULE_SETS.values()
    if isinstance(rules, CrosswordRules)
    for layout in rules.layouts
}
