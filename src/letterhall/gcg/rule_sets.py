"""Which board and values a record is scored by."""

from dataclasses import replace

from letterhall.rules import ALPHABETS, RULE_SETS
from letterhall.rules import CLASSIC as CLASSIC
from letterhall.rules.crossword import CrosswordRules


def classic_in(language: str) -> CrosswordRules:
    tiles, values = CLASSIC.published_sets[language]
    return replace(CLASSIC, alphabet=ALPHABETS[language], values=values, tiles=tiles)


def board_name(rules: CrosswordRules, layout: object) -> str:
    """What `#board-layout` says for one of our boards, such as letterio-courtyard."""
    return f"{rules.name}-{layout}"


OUR_BOARDS = {
    board_name(rules, layout): (rules, layout)
    for rules in RULE_SETS.values()
    if isinstance(rules, CrosswordRules)
    for layout in rules.layouts
}
