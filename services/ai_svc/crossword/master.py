"""The `master` level: which moves to simulate, for how long, and when to stop.

The best moves by equity race one another. All are tried on the same deals of the hidden tiles, so
luck mostly cancels between them, and a move drops out once it clearly cannot catch the leader.
"""

import math
from dataclasses import dataclass, field
from operator import mul, sub
from random import Random

from ai_svc.budget import Budget
from ai_svc.crossword.analysis import chance_after
from ai_svc.crossword.position import Position
from ai_svc.kernel import _crossword as kernel
from letterhall.rules.crossword import RACK_SIZE

# A point of lead counts for a little winning chance, so that a decided game is still played well.
LEAD_WEIGHT = 0.0004
# Kept back from the budget, for the arithmetic here and for the answer.
SEARCH_SHARE = 0.96

_CANDIDATES, _EQUITY_MARGIN = 16, 22
_LATE_CANDIDATES, _LATE_EQUITY_MARGIN = 30, 45
_FIRST_DEALS = 16
_MOST_DEALS = 50_000
# Equity's own verdict counts as this many deals, which matters when time is short.
_PRIOR_DEALS = 30
# A move drops out if, given this many standard errors, it still gains less than _NEGLIGIBLE.
_DOUBT, _NEGLIGIBLE = 2.0, 0.0003
_WIDEST = 81


@dataclass(slots=True)
class _Runner:
    move: kernel.Move
    total: float
    results: list[float] = field(default_factory=list)

    def may_catch(self, leader: "_Runner", prior_deals: int) -> bool:
        gaps = list(map(sub, leader.results, self.results))
        scatter = math.sqrt(max(0.0, sum(map(mul, gaps, gaps)) - sum(gaps) ** 2 / len(gaps)))
        gain = self.total - leader.total + _DOUBT * scatter
        return gain / (len(gaps) + prior_deals) > _NEGLIGIBLE


def choose(position: Position, view: kernel.Position, budget: Budget, rng: Random) -> kernel.Move:
    budget = budget.share(SEARCH_SHARE)
    if position.is_open_endgame:
        return view.solve_endgame(budget.cpu_left, budget.wall_left)[0]
    race = _Race(position, view, rng.getrandbits(64))
    if position.tiles_in_bag > RACK_SIZE:
        return race.run(_candidates(view, _CANDIDATES, _EQUITY_MARGIN), budget, width=1)[0]
    moves = _candidates(view, _LATE_CANDIDATES, _LATE_EQUITY_MARGIN)
    if position.tiles_in_bag == 1 and len(position.unseen) == RACK_SIZE + 1:
        return race.search_last_tile(moves, budget)
    return race.run(moves, budget, width=2)[0]


def _candidates(view: kernel.Position, count: int, margin: float) -> list[kernel.Move]:
    moves = view.best(count)
    return [move for move in moves if move.equity >= moves[0].equity - margin]


@dataclass(frozen=True, slots=True)
class _Race:
    position: Position
    view: kernel.Position
    seed: int

    def run(self, moves: list[kernel.Move], budget: Budget, width: int) -> list[kernel.Move]:
        """The moves still in the race when it ends, best first."""
        prior_deals = _PRIOR_DEALS if self.position.tiles_in_bag > RACK_SIZE else 2
        runners = [_Runner(move, prior_deals * self._expected(move)) for move in moves]
        done = 0
        while len(runners) > 1 and done < _MOST_DEALS and not budget.is_spent:
            deals = max(_FIRST_DEALS, done // 2)
            results = self._try([runner.move for runner in runners], done, deals, width, budget)
            for runner, new in zip(runners, results, strict=True):
                runner.results += new
                runner.total += sum(new)
            done += deals
            runners.sort(key=lambda runner: -runner.total)
            if not budget.is_spent:
                leader, *others = runners
                runners = [leader, *(r for r in others if r.may_catch(leader, prior_deals))]
        return [runner.move for runner in runners]

    def search_last_tile(self, moves: list[kernel.Move], budget: Budget) -> kernel.Move:
        """Eight deals are all there are, so time goes to wider endgames for fewer moves."""
        deals, width = len(self.position.unseen), 1
        while len(moves) > 1 and width <= _WIDEST:
            results = self._try(moves, 0, deals, width, budget)
            if len(results[0]) < deals:
                break
            ranked = sorted(zip(results, moves, strict=True), key=lambda pair: -sum(pair[0]))
            moves = [move for _, move in ranked[: max(2, len(moves) // 3)]]
            width *= 3
        return moves[0]

    def _try(
        self, moves: list[kernel.Move], first_deal: int, deals: int, width: int, budget: Budget
    ) -> list[list[float]]:
        one_round = len(self.position.scores)
        return self.view.simulate(
            moves,
            self.seed,
            first_deal,
            deals,
            one_round,
            width,
            LEAD_WEIGHT,
            budget.cpu_left,
            budget.wall_left,
        )

    def _expected(self, move: kernel.Move) -> float:
        """What equity alone predicts of a move's trials."""
        lead = self.position.lead + move.equity
        return chance_after(self.position, len(move.tiles), move.equity) + LEAD_WEIGHT * lead
