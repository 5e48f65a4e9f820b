"""Internal. How well the computer plays: the one list of levels, for every service."""

from enum import StrEnum


class Level(StrEnum):
    RELAXED = "relaxed"
    NORMAL = "normal"
    EXPERT = "expert"
    MASTER = "master"
    GREEDY = "greedy"
    """The baseline of matches: the highest score, or the largest lead."""
