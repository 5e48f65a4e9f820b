"""Internal. The step of the computer at which a player should win about half of their games.

The player's strength is a point on the scale of the steps, and what is known of it is a chance for
each point of a grid. Each result sharpens those chances, and each game blurs them a little, since
people change. So the first few games move the step a long way, and later ones seldom move it.
"""

import math
from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from letterhall.levels import STEPS

# The opponent that stands for that step until a game begins.
MATCHED = "matched"
# Older games have faded to nothing by then.
RECENT_GAMES = 40

# In quarters of a step, from well below the first to above the last.
_STRENGTHS = [quarter / 4 for quarter in range(-4, 47)]
# A step beats the one below four times in five.
_LOG_ODDS_A_STEP = math.log(4)
# Whatever the gap, a game may be thrown away, or given up because dinner is ready.
_UPSET = 0.02
# After each game: the share that moves to each next point, and the share that starts afresh.
_DRIFT, _FRESH_START = 0.2, 0.002
_AIM = 0.5


class Result(NamedTuple):
    step: int
    # 1 for the player's win, 0.5 for a draw and 0 for a loss.
    points: float


def matched_step(results: Sequence[tuple[int, float]]) -> int:
    """Given each game's `Result`, oldest first. With none, it is step 3."""
    belief = _NEWCOMER
    for step, points in results[-RECENT_GAMES:]:
        likelihoods = [win**points * (1 - win) ** (1 - points) for win in _WIN_CHANCES[step]]
        belief = _blurred(_as_shares(list(map(mul, belief, likelihoods))))
    return min(STEPS, key=lambda step: abs(sum(map(mul, belief, _WIN_CHANCES[step])) - _AIM))


def _blurred(belief: list[float]) -> list[float]:
    below, above = [belief[0], *belief[:-1]], [*belief[1:], belief[-1]]
    return [
        (1 - _FRESH_START) * (own + _DRIFT * (weaker + stronger - 2 * own)) + _FRESH_START * fresh
        for weaker, own, stronger, fresh in zip(below, belief, above, _NEWCOMER, strict=True)
    ]


def _as_shares(weights: list[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]


def _win_chance(lead: float) -> float:
    return _UPSET + (1 - 2 * _UPSET) / (1 + math.exp(-_LOG_ODDS_A_STEP * lead))


_WIN_CHANCES = {step: [_win_chance(strength - step) for strength in _STRENGTHS] for step in STEPS}
# Anyone may walk in, but more beginners do than champions.
_NEWCOMER = _as_shares([0.88**strength for strength in _STRENGTHS])
