"""Letterpress, with its shapes, letter sets and repeat rules."""

from letterhall.rules.letterpress.letters import LETTER_SETS, WOODEN_SET
from letterhall.rules.letterpress.repeats import REPEAT_RULES
from letterhall.rules.letterpress.rules import LETTERPRESS, LetterpressPosition, LetterpressRules
from letterhall.rules.letterpress.shapes import SHAPES

__all__ = [
    "LETTERPRESS",
    "LETTER_SETS",
    "REPEAT_RULES",
    "SHAPES",
    "WOODEN_SET",
    "LetterpressPosition",
    "LetterpressRules",
]
