"""Pairs a Swiss round by standing."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice

from game_svc.tournaments.matching import NEIGHBOURS, Edge, cheapest_matching, in_order_of_weight
from game_svc.tournaments.past import Pair, Past
from game_svc.tournaments.standings import Standing

# In a field this small, a round can leave no way to pair a later one without a repeat.
MAX_LOOKED_AHEAD = 8


def first_round(ranked: Sequence[str]) -> list[Pair]:
    """The top half meets the bottom half, and they take turns to go first."""
    half = len(ranked) // 2
    pairs: list[Pair] = [(ranked[n], ranked[n + half])[:: -1 if n % 2 else 1] for n in range(half)]
    return pairs + [(last,) for last in ranked[2 * half :]]


def king_of_the_hill(ranked: Sequence[str], past: Past) -> list[Pair]:
    bye = [min(reversed(ranked), key=past.byes.__getitem__)] if len(ranked) % 2 else []
    rest = [player for player in ranked if player not in bye]
    pairs = [past.in_playing_order(pair) for pair in zip(rest[::2], rest[1::2], strict=True)]
    return pairs + [(player,) for player in bye]


def later_round(ranked: Sequence[Standing], past: Past, rounds_after: int) -> list[Pair]:
    """In order of weight: no second bye, no repeat, even first moves, the lowest has the bye."""
    field = _Field(ranked, past)
    best = field.match(field.near_edges())
    if 2 * len(best) < field.size or any(map(field.faults, best)):
        best = field.match(combinations(range(field.size), 2))
    if rounds_after and field.size <= MAX_LOOKED_AHEAD:
        best = field.with_a_future(best, rounds_after)
    pairs = [tuple(field.ids[n] for n in edge if n != field.bye) for edge in best]
    return sorted(map(past.in_playing_order, pairs), key=len, reverse=True)


class _Field:
    """The players as nodes, numbered by standing. An odd field has one more node, for the bye."""

    def __init__(self, ranked: Sequence[Standing], past: Past) -> None:
        self.ids = [row.entrant.id for row in ranked]
        self.bye, self.size = len(ranked), len(ranked) + len(ranked) % 2
        self._half_wins = [round(2 * row.wins) for row in ranked]
        self._past = past
        fewest = min((past.byes[each] for each in self.ids), default=0)
        self._may_rest = [n for n, each in enumerate(self.ids) if past.byes[each] == fewest]

    def near_edges(self) -> Iterator[Edge]:
        for one in range(self.bye):
            below = ((one, other) for other in range(one + 1, self.bye))
            yield from islice(filter(self._is_new, below), NEIGHBOURS)
        if self.size > self.bye:
            yield self._may_rest[-1], self.bye

    def match(self, edges: Iterable[Edge]) -> list[Edge]:
        allowed = (edge for edge in edges if edge[1] != self.bye or self._is_new(edge))
        return cheapest_matching(self.size, {edge: self._cost(edge) for edge in allowed})

    def faults(self, edge: Edge) -> int:
        one, other = edge
        if other == self.bye:
            return self._may_rest[-1] - one
        pair = self.ids[one], self.ids[other]
        return in_order_of_weight(self._past.meetings(*pair) ** 2, self._past.strains(*pair), 0)

    def with_a_future(self, best: list[Edge], rounds_after: int) -> list[Edge]:
        """Of rounds with no more faults, the cheapest that puts off a repeat for longest."""
        fresh = [each for each in _rounds_of(range(self.size)) if all(map(self._is_new, each))]
        faults = sum(map(self.faults, best))
        as_good = [each for each in fresh if sum(map(self.faults, each)) == faults]
        as_good.sort(key=lambda each: sum(map(self._cost, each)))
        future = max(as_good, key=lambda each: _run_after(each, fresh, rounds_after), default=best)
        return sorted(future)

    def _is_new(self, edge: Edge) -> bool:
        one, other = edge
        if other == self.bye:
            return one in self._may_rest
        return not self._past.meetings(self.ids[one], self.ids[other])

    def _cost(self, edge: Edge) -> int:
        one, other = edge
        if other == self.bye:
            return in_order_of_weight(self.faults(edge), 0, 0)
        balance = self._past.balance
        want_the_same = balance[self.ids[one]] * balance[self.ids[other]] > 0
        gap = self._half_wins[one] - self._half_wins[other]
        return in_order_of_weight(self.faults(edge), gap**2, want_the_same * 256 + other - one)


def _rounds_of(nodes: Sequence[int]) -> Iterator[frozenset[Edge]]:
    if not nodes:
        yield frozenset()
    for other in nodes[1:]:
        for rest in _rounds_of([node for node in nodes[1:] if node != other]):
            yield rest | {(nodes[0], other)}


def _run_after(played: Iterable[Edge], rounds: Sequence[frozenset[Edge]], most: int) -> int:
    """How many of the rounds, up to `most`, can follow with no edge twice."""
    left = [each for each in rounds if each.isdisjoint(played)]
    longest = 0
    for n, each in enumerate(left):
        if longest == most:
            break
        longest = max(longest, 1 + _run_after(each, left[n + 1 :], most - 1))
    return longest
