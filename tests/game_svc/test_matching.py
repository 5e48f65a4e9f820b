"""The choice of a matched step, against players whose chances follow from the steps' gaps."""

import math
from functools import cache
from itertools import pairwise, product
from random import Random
from statistics import mean

import pytest

from letterhall.matching import RECENT_GAMES, Result, matched_step

choose = cache(matched_step)


def chance(own, other, below=0.8, master=0.8):
    """Each step beats the one below with the chance `below`, and step 10 with `master`."""

    def height(step):
        return sum(math.log(each / (1 - each)) for each in [*[below] * 8, master][: step - 1])

    return 1 / (1 + math.exp(height(other) - height(own)))


def play(strengths, rng):
    results = ()
    for own in strengths:
        step = choose(results)
        results += (Result(step, rng.random() < chance(own, step)),)
    return results


def test_a_newcomer_starts_low_and_reaches_either_end_in_a_few_games():
    def steps(points):
        results = ()
        for _ in range(6):
            results += (Result(choose(results), points),)
        return [result.step for result in results]

    assert steps(0)[:3] == [3, 1, 1]
    assert steps(1)[3:] == [9, 10, 10]
    assert steps(0.5) == [3] * 6


@pytest.mark.parametrize(("below", "master"), list(product((0.75, 0.85), (0.6, 0.8))))
def test_players_of_each_step_win_about_half_of_their_sixth_to_tenth_games(below, master):
    """Exactly: every run of results is followed, and weighed by its chance."""

    def wins(own, results):
        if len(results) == 10:
            return sum(result.points for result in results[5:])
        step = choose(results)
        win = chances[own, step]
        won, lost = (wins(own, (*results, Result(step, points))) for points in (1, 0))
        return win * won + (1 - win) * lost

    chances = {pair: chance(*pair, below, master) for pair in product(range(1, 11), repeat=2)}
    shares = {own: wins(own, ()) / 5 for own in range(1, 10)}
    assert all(0.43 < share < 0.58 for share in shares.values()), shares


def test_the_step_stays_steady_and_then_follows_a_player_who_improves():
    rng = Random(1)
    runs = [[each.step for each in play([4] * 25 + [6] * 20, rng)] for _ in range(20)]
    settled = [pair for steps in runs for pair in pairwise(steps[10:25])]
    assert mean(before != after for before, after in settled) < 0.3
    assert mean(abs(after - 4) for _, after in settled) < 0.6
    assert mean(step for steps in runs for step in steps[-5:]) > 5.25


def test_a_win_never_lowers_the_step_and_a_loss_never_raises_it():
    rng = Random(2)
    for own in (1, 5, 9):
        for before, after in pairwise(play([own] * (RECENT_GAMES + 20), rng)):
            assert after.step >= before.step if before.points else after.step <= before.step


def test_results_that_were_to_be_expected_tell_little():
    settled = [Result(5, game % 2) for game in range(12)]
    assert matched_step(settled) == 5
    assert matched_step([*settled, *[Result(10, 0), Result(1, 1)] * 3]) == 5
    assert matched_step([*settled, *[Result(8, 1)] * 4]) >= 8
