"""What the rounds so far mean for the next: who has met, had a bye, and gone first."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from game_svc.model.tournament import Round

# Two players, with the one who moves first in front, or one who has a bye.
Pair = tuple[str, ...]
# By how many a player's first moves may differ from their seconds.
MAX_IMBALANCE = 2


class Past:
    def __init__(self, rounds: Iterable[Round]) -> None:
        self.byes: Counter[str] = Counter()
        # Games begun first, less games begun second.
        self.balance: Counter[str] = Counter()
        self._firsts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._last_first: dict[str, int] = {}
        for number, pairings in enumerate(rounds, start=1):
            for pairing in pairings:
                if len(pairing.players) == 1:
                    self.byes[pairing.players[0]] += 1
                    continue
                first, second = pairing.players
                self.balance[first] += 1
                self.balance[second] -= 1
                self._firsts[first][second] += 1
                self._last_first[first] = number

    def meetings(self, one: str, other: str) -> int:
        return self._firsts[one].get(other, 0) + self._firsts[other].get(one, 0)

    def strains(self, one: str, other: str) -> bool:
        """Whether a game of these two takes one of them past the limit, whoever goes first."""
        low, high = sorted((self.balance[one], self.balance[other]))
        return low >= MAX_IMBALANCE or high <= -MAX_IMBALANCE

    def in_playing_order(self, pair: Pair) -> Pair:
        """First is whoever has been first less: in all, then against the other, then lately."""
        if len(pair) == 1:
            return pair

        def firsts(order: Pair) -> tuple[int, int, int]:
            own, other = order
            return self.balance[own], self._firsts[own][other], self._last_first.get(own, 0)

        return min(pair, pair[::-1], key=firsts)
