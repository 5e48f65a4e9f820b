"""Crossword play: Letterio, Literati, Classic, and rule sets of your own."""

from letterhall.rules.crossword.board import CENTRE, EMPTY_BOARD, RACK_SIZE, SIZE, Scoring, lay
from letterhall.rules.crossword.classic import CLASSIC
from letterhall.rules.crossword.letterio import LETTERIO
from letterhall.rules.crossword.literati import LITERATI
from letterhall.rules.crossword.rules import CrosswordPosition, CrosswordRules

__all__ = [
    "CENTRE",
    "CLASSIC",
    "EMPTY_BOARD",
    "LETTERIO",
    "LITERATI",
    "RACK_SIZE",
    "SIZE",
    "CrosswordPosition",
    "CrosswordRules",
    "Scoring",
    "lay",
]
