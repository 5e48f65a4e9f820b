"""The `master` level: which moves to simulate, for how long, and when to stop.

The best moves by equity race one another. All are tried on the same deals of the hidden tiles, so
luck mostly cancels between them, and a move drops out once it clearly cannot catch the leader.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul, sub
from random import Random
from typing import NamedTuple

from ai_svc.crossword.analysis import chance_after
from ai_svc.crossword.inference import likely_leaves
from ai_svc.crossword.position import Position
from ai_svc.engine import POINT_IN_CHANCE
from ai_svc.engine.budget import Budget
from ai_svc.kernel import _crossword as kernel
from letterhall.rules.crossword import RACK_SIZE

LEAD_WEIGHT = POINT_IN_CHANCE
# Kept back from the budget, for the arithmetic here and for the answer.
SEARCH_SHARE = 0.96

INFERENCE_SHARE = 0.1
MAX_DEALS = 50_000
# A move drops out if, given this many standard errors, it still gains less than _NEGLIGIBLE.
_DOUBT, _NEGLIGIBLE = 2.6, 0.0003
WIDEST = 81


class Field(NamedTuple):
    """The moves that start a race."""

    size: int
    equity_margin: float
    first_deals: int
    prior_deals: int
    """Equity's own verdict counts as this many deals, which matters when time is short."""

    def starters(self, view: kernel.Position, at_least: int = 1) -> list[kernel.Move]:
        moves = view.best(max(self.size, at_least))
        close = [move for move in moves if move.equity >= moves[0].equity - self.equity_margin]
        return moves[: max(len(close), at_least)]


_EARLY = Field(size=16, equity_margin=22, first_deals=32, prior_deals=30)
# With few tiles in the bag, equity misleads more and each trial runs to the end of the game.
_LATE = Field(size=30, equity_margin=45, first_deals=10, prior_deals=6)


@dataclass(slots=True)
class _Runner:
    move: kernel.Move
    total: float
    results: list[float]

    def may_catch(self, leader: "_Runner", prior_deals: int) -> bool:
        return may_catch(self.results, leader.results, leader.total - self.total, prior_deals)


def field_for(position: Position) -> Field:
    return _LATE if position.tiles_in_bag <= RACK_SIZE else _EARLY


def may_catch(
    results: Sequence[float], leading: Sequence[float], behind: float, prior_deals: int
) -> bool:
    """Whether a move may yet prove the better, though it is so far `behind` over all deals."""
    if not (gaps := list(map(sub, leading, results))):
        return True
    scatter = math.sqrt(max(0.0, sum(map(mul, gaps, gaps)) - sum(gaps) ** 2 / len(gaps)))
    return (_DOUBT * scatter - behind) / (len(gaps) + prior_deals) > _NEGLIGIBLE


def choose(
    position: Position, view: kernel.Position, words: kernel.Lexicon, budget: Budget, rng: Random
) -> kernel.Move:
    budget = budget.share(SEARCH_SHARE)
    if position.is_open_endgame:
        return view.solve_endgame(budget.cpu_left, budget.wall_left)[0]
    field = field_for(position)
    moves = field.starters(view)
    if len(moves) == 1:
        return moves[0]
    seed = rng.getrandbits(64)
    if position.has_one_tile_to_draw:
        return _Race(position, view, seed).search_last_tile(moves, budget)
    leaves = likely_leaves(position, words, budget.share(INFERENCE_SHARE), rng)
    return _Race(position, view, seed, leaves).run(moves, field, budget)


@dataclass(frozen=True, slots=True)
class _Race:
    position: Position
    view: kernel.Position
    seed: int
    rival_leaves: Sequence[str] = ()

    def run(self, moves: list[kernel.Move], field: Field, budget: Budget) -> kernel.Move:
        runners = [_Runner(move, field.prior_deals * self._expected(move), []) for move in moves]
        done, at_start = 0, budget.seconds_left
        while len(runners) > 1 and done < MAX_DEALS and not budget.is_spent:
            deals = max(field.first_deals, done // 3)
            results = self._try([runner.move for runner in runners], done, deals, 1, budget)
            for runner, new in zip(runners, results, strict=True):
                runner.results += new
                runner.total += sum(new)
            done += deals
            leader, *others = runners = sorted(runners, key=lambda runner: -runner.total)
            if left := budget.seconds_left:
                # As time runs out, it is better spent on fewer moves.
                room = math.ceil(len(moves) * min(1.0, left / at_start) ** 2)
                close = [r for r in others if r.may_catch(leader, field.prior_deals)]
                runners = [leader, *close[:room]]
        return runners[0].move

    def search_last_tile(self, moves: list[kernel.Move], budget: Budget) -> kernel.Move:
        """Eight deals are all there are, so time goes to wider endgames for fewer moves."""
        deals, width = len(self.position.unseen), 1
        while len(moves) > 1 and width <= WIDEST:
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
            self.rival_leaves,
        )

    def _expected(self, move: kernel.Move) -> float:
        """What equity alone predicts of a move's trials."""
        lead = self.position.lead + move.equity
        return chance_after(self.position, len(move.tiles), move.equity) + LEAD_WEIGHT * lead
