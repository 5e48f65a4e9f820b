"""Glicko-2, as Mark Glickman sets it out in "Example of the Glicko-2 system".

A rating comes with a deviation, which says how unsure it is, and a volatility, which says how
erratic the player is. Here each game is a rating period of its own. The one-letter names are
the paper's.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from game_svc.model.clock import DAY

START = 1500.0
MAX_DEVIATION = 350.0
PROVISIONAL_DEVIATION = 110.0
# Each whole period without a rated game adds this to the deviation's square: 60 is 110 in a year.
IDLE_PERIOD_MS = 30 * DAY
IDLE_VARIANCE = 700
SCALE = 173.7178
TAU = 0.5
EPSILON = 1e-6


@dataclass(frozen=True, slots=True)
class Rating:
    rating: float = START
    deviation: float = MAX_DEVIATION
    volatility: float = 0.06

    @property
    def is_provisional(self) -> bool:
        return self.deviation > PROVISIONAL_DEVIATION

    def after_idling(self, idle_ms: int) -> "Rating":
        variance = self.deviation**2 + max(0, idle_ms) // IDLE_PERIOD_MS * IDLE_VARIANCE
        return replace(self, deviation=min(math.sqrt(variance), MAX_DEVIATION))


def after_game(ratings: Sequence[Rating], places: Sequence[int]) -> list[Rating]:
    """Each player won, drew or lost against each other, by their places."""
    players = list(enumerate(zip(ratings, places, strict=True)))
    return [
        after_period(
            own, [(other, _score(place, theirs)) for j, (other, theirs) in players if j != i]
        )
        for i, (own, place) in players
    ]


def after_period(own: Rating, results: Sequence[tuple[Rating, float]]) -> Rating:
    """A result is an opponent and the score against them: 1, 0.5 or 0."""
    mu, phi = (own.rating - START) / SCALE, own.deviation / SCALE
    information = surprise = 0.0
    for other, score in results:
        g = 1 / math.sqrt(1 + 3 * (other.deviation / SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(-g * (own.rating - other.rating) / SCALE))
        information += g * g * expected * (1 - expected)
        surprise += g * (score - expected)

    v = 1 / information
    sigma = _next_volatility(own.volatility, phi, v, delta=v * surprise)
    phi = 1 / math.sqrt(1 / (phi**2 + sigma**2) + information)
    mu += phi**2 * surprise
    return Rating(START + SCALE * mu, min(SCALE * phi, MAX_DEVIATION), sigma)


def _score(place: int, opponents_place: int) -> float:
    return 0.5 if place == opponents_place else float(place < opponents_place)


def _next_volatility(sigma: float, phi: float, v: float, delta: float) -> float:
    """Finds the root of `f` by the Illinois algorithm."""
    start = math.log(sigma**2)

    def f(x: float) -> float:
        spread = phi**2 + v + math.exp(x)
        return math.exp(x) * (delta**2 - spread) / (2 * spread**2) - (x - start) / TAU**2

    a = start
    if delta**2 > phi**2 + v:
        b = math.log(delta**2 - phi**2 - v)
    else:
        b = start - TAU
        while f(b) < 0:
            b -= TAU

    f_a, f_b = f(a), f(b)
    while abs(b - a) > EPSILON:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return math.exp(a / 2)
