"""Internal. How well the computer plays: the one list of levels, for every service."""

from enum import StrEnum


class Level(StrEnum):
    RELAXED = "relaxed"
    NORMAL = "normal"
    EXPERT = "expert"
    MASTER = "master"
    GREEDY = "greedy"
    """The baseline of matches: the highest score, or the largest lead."""
    LEVEL_1 = "level-1"
    LEVEL_2 = "level-2"
    LEVEL_3 = "level-3"
    LEVEL_4 = "level-4"
    LEVEL_5 = "level-5"
    LEVEL_6 = "level-6"
    LEVEL_7 = "level-7"
    LEVEL_8 = "level-8"
    LEVEL_9 = "level-9"
    LEVEL_10 = "level-10"

    @classmethod
    def at(cls, step: int) -> "Level":
        return cls(f"level-{step}")

    @property
    def step(self) -> int | None:
        """Levels on the same step play alike. `greedy` is on none."""
        return _STEP_OF.get(self)


STEPS = range(1, 11)
EXPERT_STEP, MASTER_STEP = 9, 10

_STEP_OF = {Level.at(step): step for step in STEPS} | {
    Level.RELAXED: 2,
    Level.NORMAL: 5,
    Level.EXPERT: EXPERT_STEP,
    Level.MASTER: MASTER_STEP,
}
