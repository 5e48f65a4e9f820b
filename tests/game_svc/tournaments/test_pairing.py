"""Pairing and standings, as pure functions of the results."""

from collections import Counter

import pytest

from game_svc.model.tournament import Format, Outcome
from game_svc.tournaments import results, rounds
from game_svc.tournaments.standings import standings_of
from letterhall.runtime.errors import ServiceError
from tests.game_svc.tournaments.random_events import (
    check_round,
    new_event,
    run_event,
    with_newcomer,
    with_result,
)


def played(event, *scores):
    """The next round, with these scores in order of board. The rest are won by the better seed."""
    event, given = rounds.proceed(event, 0), iter(scores)
    for pairing in list(event.undecided):
        by_seed = [1000 - event.entrant(each).seed for each in pairing.players]
        result = results.by_scores(Outcome.PLAYED, next(given, by_seed))
        event = with_result(event, pairing, result)
    return event


def pairs(event):
    return [set(pairing.players) for pairing in event.latest_round]


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize(
    "seeds", [range(150), pytest.param(range(150, 1000), marks=pytest.mark.heavy)], ids=len
)
def test_random_events_keep_every_rule(format, seeds):
    seen = Counter()
    for seed in seeds:
        try:
            seen += run_event(seed, format)
        except AssertionError as error:
            raise AssertionError(f"with seed {seed}") from error
    # Past two only where both players were at the limit, which must be rare.
    assert seen[f"{format} uneven"] < seen[f"{format} games"] / 500
    assert all(seen[each] for each in ("withdrawal", "return", "removal", "correction"))
    if format is not Format.KNOCKOUT:
        assert seen["entry"]
        assert seen["rounds checked by brute force"] > len(seeds)


def test_the_largest_swiss_has_no_repeat_and_even_first_moves():
    event, seen = new_event(255, Format.SWISS), Counter()
    for _ in range(8):
        before, event = event, played(event)
        check_round(before, event.latest_round, seen)
    games = [frozenset(pairing.players) for each in event.rounds for pairing in each]
    assert (len(set(games)), seen["swiss uneven"]) == (8 * 128, 0)
    assert rounds.proceed(event, 0).ending == "complete"
    with pytest.raises(ServiceError, match="is full"):
        with_newcomer(new_event(256, Format.SWISS))


def test_in_a_swiss_winners_meet_winners():
    event = played(new_event(8, Format.SWISS))
    assert pairs(event) == [{"p1", "p5"}, {"p2", "p6"}, {"p3", "p7"}, {"p4", "p8"}]
    one, other, *_ = pairs(played(event))
    assert one | other == {"p1", "p2", "p3", "p4"}


def test_the_last_round_may_pair_first_with_second_though_they_have_met():
    event = new_event(4, Format.SWISS, rounds=4, king_of_the_hill=True)
    for _ in range(4):
        event = played(event)
    assert pairs(event) == [{"p1", "p2"}, {"p3", "p4"}]


def test_a_bracket_gives_byes_to_the_top_seeds_and_keeps_them_apart():
    event = played(new_event(6, Format.KNOCKOUT))
    assert pairs(event) == [{"p1"}, {"p4", "p5"}, {"p2"}, {"p3", "p6"}]
    assert pairs(event := played(event)) == [{"p1", "p4"}, {"p2", "p3"}]
    assert pairs(played(event)) == [{"p1", "p2"}]


def test_the_game_between_two_who_are_tied_parts_them():
    event = new_event(4, Format.SWISS, rounds=2)
    for chosen in ([("p2", "p1"), ("p3", "p4")], [("p1", "p4"), ("p3", "p2")]):
        event = rounds.pair(event, 0, chosen)
        for pairing in list(event.undecided):
            event = with_result(event, pairing, results.by_scores(Outcome.PLAYED, (400, 390)))
    rows = [(row.entrant.id, row.place, row.wins, row.spread) for row in standings_of(event)]
    assert rows == [("p3", 1, 2, 20), ("p2", 2, 1, 0), ("p1", 3, 1, 0), ("p4", 4, 0, -20)]


@pytest.mark.parametrize(
    ("rules", "scores", "margin"),
    [("letterio", (200, 90), 50), ("letterio", (90, 200), 110), ("letterpress", (9, 10), 5)],
)
def test_resigning_loses_by_the_usual_margin_or_a_worse_one(rules, scores, margin):
    plan = new_event(2, Format.SWISS, rules).plan
    assert results.by_default(plan, Outcome.RESIGNED, [0], scores)[1:3] == (1, margin)
