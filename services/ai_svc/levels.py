"""How well the computer plays."""

from enum import StrEnum


class Level(StrEnum):
    RELAXED = "relaxed"
    NORMAL = "normal"
    EXPERT = "expert"
    MASTER = "master"
    GREEDY = "greedy"
    """The baseline of matches: the highest score, or the largest lead."""
