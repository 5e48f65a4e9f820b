"""Figures with 95% intervals. The games of a set share a deal, so a set is one observation."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

Z = NormalDist().inv_cdf(0.975)
# Student's t for 1 to 4 degrees of freedom, where its expansion below is too rough.
_SMALL_T = (12.706, 4.303, 3.182, 2.776)

Totals = Sequence[tuple[float, float]]
"""For each set, an amount and what it is divided by."""


class Estimate(NamedTuple):
    value: float
    low: float | None
    high: float | None


def mean(totals: Totals) -> Estimate:
    value, variance = _ratio(totals)
    if len(totals) < 2:
        return Estimate(value, None, None)
    margin = _student(len(totals) - 1) * math.sqrt(variance)
    return Estimate(value, value - margin, value + margin)


def share(totals: Totals) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1, on what the sets are worth in games."""
    value, variance = _ratio(totals)
    games = sum(count for _, count in totals)
    # Sets that all came out alike show nothing of how closely their games go together.
    worth = min(value * (1 - value) / variance, games) if variance > 1e-12 else len(totals)
    centre = (value * worth + Z**2 / 2) / (worth + Z**2)
    margin = Z * math.sqrt(value * (1 - value) * worth + Z**2 / 4) / (worth + Z**2)
    return Estimate(value, max(0.0, centre - margin), min(1.0, centre + margin))


def _ratio(totals: Totals) -> tuple[float, float]:
    """The overall ratio, and its variance."""
    sets, count = len(totals), sum(count for _, count in totals) or 1
    value = sum(amount for amount, _ in totals) / count
    squares = sum((amount - value * size) ** 2 for amount, size in totals)
    return value, squares * sets / max(1, sets - 1) / count**2


def _student(freedom: int) -> float:
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
