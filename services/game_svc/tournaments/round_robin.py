"""Pairs a round robin: by the usual schedule, and by matching once the field has changed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from game_svc.model.tournament import Tournament
from game_svc.tournaments.matching import NEIGHBOURS, Edge, cheapest_matching, in_order_of_weight
from game_svc.tournaments.past import MAX_IMBALANCE, Pair, Past


def length(player_count: int, twice: bool) -> int:
    return max(1, player_count - 1 + player_count % 2) * (1 + twice)


def has_more(tournament: Tournament) -> bool:
    """Past its usual length it goes on only for two who have missed no round and not yet met."""
    players = tournament.active_ids
    if len(tournament.rounds) >= length(len(tournament.field), tournament.plan.twice):
        for pairings in tournament.rounds:
            paired = {each for pairing in pairings for each in pairing.players}
            players = [each for each in players if each in paired]
    return any(_owed(players, Past(tournament.rounds), tournament.plan.twice))


def next_round(tournament: Tournament, players: Sequence[str], past: Past) -> list[Pair]:
    """`players` are in order of standing."""
    twice, everyone = tournament.plan.twice, [entrant.id for entrant in tournament.field]
    starters = {each for first in tournament.rounds[:1] for p in first for each in p.players}
    circle = [each for each in everyone if each in starters] or everyone
    usual = _scheduled(circle, len(tournament.rounds))
    if set(players) == set(circle) and all(_is_fair(pair, circle, past, twice) for pair in usual):
        return usual
    return _matched(players, list(_owed(players, past, twice)), usual, past)


def _matched(players: Sequence[str], owed: list[Edge], usual: list[Pair], past: Past) -> list[Pair]:
    """As many games as can be had. After fairness, it keeps to the schedule where it can."""
    on_schedule = {order for pair in usual for order in (pair, pair[::-1])}
    games_left = Counter(node for edge in owed for node in edge)
    byes = [past.byes[each] for each in players]
    fewest_byes, most_byes = min(byes, default=0), max(byes, default=0)

    def cost(one: int, other: int) -> int:
        pair = players[one], players[other]
        # Whoever is left out has a bye, so those who have had most are the cheapest to pair.
        unrested = 2 * most_byes - byes[one] - byes[other]
        unusual = past.meetings(*pair) * 2 + (pair not in on_schedule)
        slack = 2 * len(players) - games_left[one] - games_left[other]
        return in_order_of_weight(unrested, past.strains(*pair), unusual, slack, one + other)

    near = [
        (one, other)
        for one, other in owed
        if other - one <= NEIGHBOURS or (players[one], players[other]) in on_schedule
    ]
    for edges in (near, owed):
        matched = cheapest_matching(len(players), {edge: cost(*edge) for edge in edges})
        pairs = [past.in_playing_order((players[one], players[other])) for one, other in matched]
        resting = sorted(set(range(len(players))).difference(*matched))
        is_fair = len(resting) < 2 and all(byes[node] == fewest_byes for node in resting)
        if is_fair and not any(past.strains(*pair) for pair in pairs):
            break
    return pairs + [(players[node],) for node in resting]


def _owed(players: Sequence[str], past: Past, twice: bool) -> Iterator[Edge]:
    for one, other in combinations(range(len(players)), 2):
        if past.meetings(players[one], players[other]) <= twice:
            yield one, other


def _is_fair(pair: Pair, players: Sequence[str], past: Past, twice: bool) -> bool:
    if len(pair) == 1:
        return past.byes[pair[0]] == min(past.byes[each] for each in players)
    first, second = pair
    is_even = past.balance[first] < MAX_IMBALANCE and past.balance[second] > -MAX_IMBALANCE
    return is_even and past.meetings(first, second) <= twice


def _scheduled(players: Sequence[str], rounds_before: int) -> list[Pair]:
    """The circle method. The last seed has the first bye, and a second cycle swaps who is first."""
    ring = list(reversed(players))
    centre = [] if len(ring) % 2 else [ring.pop()]
    cycle, turn = divmod(rounds_before, len(ring))
    ring = ring[turn:] + ring[:turn]
    pairs: list[Pair] = [
        (ring[n], ring[-n])[:: -1 if n % 2 else 1] for n in range(1, len(ring) // 2 + 1)
    ]
    pairs.append((*centre, ring[0])[:: -1 if turn % 2 else 1])
    return [pair[::-1] for pair in pairs] if cycle % 2 else pairs
