"""Where a rating's history falls on a small line chart."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

WIDTH, HEIGHT = 260, 100
# The axis ends on multiples of this, so that a small wobble looks small.
_AXIS_STEP = 50


@dataclass(frozen=True, slots=True)
class Chart:
    low: int
    high: int
    points: tuple[tuple[float, float], ...]


def plot(ratings: Sequence[int]) -> Chart:
    """Games are spaced evenly, oldest first. A single rating is a level line."""
    if len(ratings) == 1:
        ratings = [*ratings, *ratings]
    low = _AXIS_STEP * math.floor((min(ratings) - 1) / _AXIS_STEP)
    high = _AXIS_STEP * math.ceil((max(ratings) + 1) / _AXIS_STEP)
    step, scale = WIDTH / (len(ratings) - 1), HEIGHT / (high - low)
    points = ((round(i * step, 1), round((high - r) * scale, 1)) for i, r in enumerate(ratings))
    return Chart(low, high, tuple(points))
