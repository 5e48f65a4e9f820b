"""Where the history of a rating or a step falls on a small line chart."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from letterhall.levels import STEPS

WIDTH, HEIGHT = 260, 100
# The axis ends on multiples of this, so that a small wobble looks small.
_AXIS_STEP = 50


@dataclass(frozen=True, slots=True)
class Chart:
    low: int
    high: int
    points: tuple[tuple[float, float], ...]


def plot(ratings: Sequence[int]) -> Chart:
    low = _AXIS_STEP * math.floor((min(ratings) - 1) / _AXIS_STEP)
    high = _AXIS_STEP * math.ceil((max(ratings) + 1) / _AXIS_STEP)
    return _between(low, high, ratings)


def plot_steps(steps: Sequence[int]) -> Chart:
    return _between(STEPS[0], STEPS[-1], steps)


def _between(low: int, high: int, values: Sequence[int]) -> Chart:
    """Games are spaced evenly, oldest first. A single value is a level line."""
    if len(values) == 1:
        values = [*values, *values]
    gap, scale = WIDTH / (len(values) - 1), HEIGHT / (high - low)
    points = ((round(i * gap, 1), round((high - v) * scale, 1)) for i, v in enumerate(values))
    return Chart(low, high, tuple(points))
