from random import Random

import pytest

from ai_svc.arena.estimates import mean, share


def test_a_mean_has_students_interval():
    # The standard error of 1 to 10 is 0.9574, and t for nine degrees of freedom is 2.262.
    estimate = mean([(number, 1) for number in range(1, 11)])
    assert estimate == pytest.approx((5.5, 5.5 - 2.166, 5.5 + 2.166), abs=0.005)
    assert mean([(3, 2)]) == (1.5, None, None)


def test_a_share_of_single_games_has_wilsons_interval():
    assert share([(1, 1)] * 81 + [(0, 1)] * 182)[1:] == pytest.approx((0.2553, 0.3662), abs=0.001)
    assert share([(1, 1)] * 20)[1:] == pytest.approx((0.8389, 1), abs=0.001)


def test_intervals_cover_the_truth_when_the_deal_decides_both_games_of_a_set():
    rng, covered = Random(1), 0
    for _ in range(400):
        estimate = share([(2 * (rng.random() < 0.7), 2) for _ in range(50)])
        covered += estimate.low <= 0.7 <= estimate.high
    assert 0.92 <= covered / 400 <= 0.98
