"""Whole events with entries, withdrawals, draws and corrections at random, and no database.

The checks work everything out again from the pairings, and share no code with what they check.
"""

from collections import Counter
from contextlib import suppress
from itertools import combinations
from random import Random

from game_svc.model.player import Player
from game_svc.model.tournament import Format, Outcome, Plan, Status, Tournament
from game_svc.tournaments import directing, entries, results, rounds
from game_svc.tournaments.standings import standings_of
from letterhall.rules import parse_options, rule_set
from letterhall.runtime.errors import ServiceError

MAX_BRUTE_FORCE = 8


def new_event(size, format, rules="letterio", **choices):
    plan = Plan("Event", rule_set(rules), parse_options(rule_set(rules)), format, 60, **choices)
    event = Tournament("event", plan, Player("director", "Director"), 0)
    for _ in range(size):
        event = with_newcomer(event)
    return entries.start(event, {}, 0)


def with_newcomer(event):
    name = f"p{len(event.entrants) + 1}"
    return entries.join(event, Player(name, name), None)


def with_result(event, pairing, result):
    done = pairing._replace(result=result, needs_table=False)
    return event.with_pairing(len(event.rounds), pairing, done)


def run_event(seed, format):
    """Returns how often each kind of thing happened."""
    rng, seen = Random(seed), Counter()
    size, is_eventful = rng.choice([*range(2, 10), *range(2, 10), 12, 15, 21]), rng.random() < 0.7
    choices = {
        Format.SWISS: {"rounds": rng.randint(1, 9), "king_of_the_hill": rng.random() < 0.2},
        Format.ROUND_ROBIN: {"twice": size < 7 and rng.random() < 0.4},
        Format.KNOCKOUT: {},
    }[format]
    event, now = new_event(size, format, rng.choice(["letterio", "letterpress"]), **choices), 0
    while event.status is Status.PLAYING:
        now += 60_000
        assert now < 200 * 60_000, "it never ends"
        before, event = event, rounds.proceed(event, now)
        if len(event.rounds) > len(before.rounds):
            check_round(before, event.latest_round, seen)
        for pairing in list(event.undecided):
            event = with_result(event, pairing, _random_result(event.plan, rng))
        while is_eventful and rng.random() < 0.4:
            with suppress(ServiceError):
                event, what = _mishap(event, rng, now)
                seen[what] += 1
    check_standings(event)
    if not is_eventful:
        check_quiet_event(event)
    return seen


def _random_result(plan, rng):
    if rng.random() < 0.1:
        return results.by_default(plan, Outcome.FORFEIT, rng.choice([[0], [1], [0], [1], [0, 1]]))
    return results.by_scores(Outcome.PLAYED, _scores(rng))


def _scores(rng):
    """So few that draws and ties are common."""
    return [rng.randrange(300, 550, 50) for _ in range(2)]


def _mishap(event, rng, now):
    player = rng.choice(event.field).player
    match what := rng.choice(["entry", "withdrawal", "return", "return", "removal", "correction"]):
        case "entry":
            return with_newcomer(event), what
        case "withdrawal":
            return entries.withdraw(event, player.id, now), what
        case "return":
            return entries.join(event, player, None), what
        case "removal":
            return directing.remove(event, player.id, now), what
    number = rng.randint(1, len(event.rounds))
    place = number, rng.choice(event.rounds[number - 1]).board
    return directing.set_result(event, place, _scores(rng), (), (), now), what


def _history(event):
    pairs = [pairing.players for pairings in event.rounds for pairing in pairings]
    balance = Counter(pair[0] for pair in pairs if len(pair) == 2)
    balance.subtract(pair[1] for pair in pairs if len(pair) == 2)
    return Counter(map(frozenset, pairs)), balance


def _ways_to_pair(players):
    if len(players) % 2:
        for player in players:
            for rest in _ways_to_pair([each for each in players if each != player]):
                yield [(player,), *rest]
    elif players:
        for other in players[1:]:
            for rest in _ways_to_pair([each for each in players[1:] if each != other]):
                yield [(players[0], other), *rest]
    else:
        yield []


def check_round(before, pairings, seen):
    plan, pairs, expected = (
        before.plan,
        [pairing.players for pairing in pairings],
        before.active_ids,
    )
    if plan.format is Format.KNOCKOUT and before.rounds:
        decided = [p for p in before.latest_round if p.result.winner is not None]
        expected = {p.players[p.result.winner] for p in decided} & set(expected)
    assert sorted(each for pair in pairs for each in pair) == sorted(expected)
    met, balance = _history(before)
    games = [pair for pair in pairs if len(pair) == 2]

    def is_forced_uneven(pair):
        return min(balance[each] for each in pair) >= 2 or max(balance[each] for each in pair) <= -2

    for first, second in games:
        is_even = balance[first] < 2 and balance[second] > -2
        assert is_even or (is_forced_uneven((first, second)) and balance[first] <= balance[second])
        seen[f"{plan.format} games"] += 1
        seen[f"{plan.format} uneven"] += not is_even
    if plan.format is Format.KNOCKOUT:
        return
    if plan.format is Format.ROUND_ROBIN:
        assert all(met[frozenset(pair)] <= plan.twice for pair in games)
    else:
        assert len(games) == len(expected) // 2
        fewest = min(met[frozenset([each])] for each in expected)
        assert all(met[frozenset(pair)] == fewest for pair in pairs if len(pair) == 1)
    is_last = len(before.rounds) + 1 == plan.rounds
    if len(expected) > MAX_BRUTE_FORCE or (plan.king_of_the_hill and is_last):
        return
    order = [row.entrant.id for row in standings_of(before)]

    def faults(way):
        byes = [pair for pair in way if len(pair) == 1]
        games = [pair for pair in way if len(pair) == 2]
        rested = sum(met[frozenset(pair)] for pair in byes)
        if plan.format is Format.ROUND_ROBIN:
            # Two who may not meet again both have a bye.
            idle = [each for pair in games if met[frozenset(pair)] > plan.twice for each in pair]
            return len(byes) + len(idle), rested + sum(met[frozenset([each])] for each in idle)
        return (
            rested,
            sum(met[frozenset(pair)] ** 2 for pair in games),
            sum(map(is_forced_uneven, games)),
            [-order.index(each) for (each,) in byes],
        )

    assert faults(pairs) == min(map(faults, _ways_to_pair(expected)))
    seen["rounds checked by brute force"] += 1


def check_standings(event):
    margin, is_knockout = event.plan.margin, event.plan.format is Format.KNOCKOUT
    wins, spread, furthest, beat = Counter(), Counter(), Counter(), Counter()
    for number, pairings in enumerate(event.rounds, start=1):
        for entrant in event.field:
            if not is_knockout and not any(entrant.id in p.players for p in pairings):
                spread[entrant.id] -= margin
        for pairing in pairings:
            result = pairing.result
            for side, player in enumerate(pairing.players):
                lead = margin if side == result.winner else -margin
                if result.scores:
                    lead = result.scores[side] - result.scores[1 - side]
                spread[player] += lead
                wins[player] += 1 if lead > 0 else 0 if lead else 0.5
                if lead > 0:
                    furthest[player] = number * is_knockout
                    beat[player, pairing.players[side - 1]] += 1
    record = {e.id: (furthest[e.id], wins[e.id], spread[e.id]) for e in event.field}
    rank = {
        one: (*own, sum(beat[one, o] - beat[o, one] for o in record if record[o] == own))
        for one, own in record.items()
    }
    rows = standings_of(event)
    assert [(row.wins, row.spread, row.place) for row in rows] == [
        (wins[each], spread[each], 1 + sum(other > rank[each] for other in rank.values()))
        for each in (row.entrant.id for row in rows)
    ]
    assert [row.place for row in rows] == sorted(row.place for row in rows)
    assert len(rows) == len(event.field)


def check_quiet_event(event):
    """More is promised of one whose field never changed."""
    plan, ids, (met, balance) = event.plan, event.active_ids, _history(event)
    meetings = [met[frozenset(pair)] for pair in combinations(ids, 2)]
    cycle = len(ids) - 1 + len(ids) % 2
    if plan.format is Format.ROUND_ROBIN:
        assert set(meetings) == {1 + plan.twice}
        assert len(event.rounds) == cycle * (1 + plan.twice)
        assert max(map(abs, balance.values())) <= 1 - plan.twice
    elif plan.format is Format.SWISS:
        assert len(event.rounds) == plan.rounds
        if plan.rounds <= cycle <= 5 and not plan.king_of_the_hill:
            assert max(meetings) == 1
