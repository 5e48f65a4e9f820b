"""The winning chances of several moves, by simulation.

It is the master's race, run for its figures: the moves to be shown stay in it for half of the
time, and a move that is being judged stays to the end.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from ai_svc.crossword import master
from ai_svc.crossword.analysis import chance_after
from ai_svc.crossword.position import Position
from ai_svc.engine import POINT_IN_CHANCE
from ai_svc.engine.budget import Budget
from ai_svc.kernel import _crossword as kernel

Trial = tuple[float, float]
"""A chance of winning and a lead."""


class Estimate(NamedTuple):
    move: kernel.Move
    win_chance: float
    value: float
    """The leader's equity, less the points by which this move's trials trail the leader's."""


class Findings(NamedTuple):
    estimates: list[Estimate]
    """Best first."""
    deals: int
    settled: bool


@dataclass(eq=False, slots=True)
class _Runner:
    move: kernel.Move
    expected: Trial
    """What equity alone predicts."""
    trials: list[Trial] = field(default_factory=list)
    merits: list[float] = field(default_factory=list)

    def add(self, trials: list[Trial]) -> None:
        self.trials += trials
        self.merits += map(_merit, trials)


@dataclass(frozen=True, slots=True)
class Simulation:
    position: Position
    view: kernel.Position
    seed: int
    shown: int
    judged: kernel.Move | None = None
    rival_leaves: Sequence[str] = ()

    def run(self, moves: Sequence[kernel.Move], budget: Budget) -> Findings:
        """`moves` are in the order of their equity, and `judged` is one of them."""
        runners = [self._runner(move) for move in moves]
        if self.position.has_one_tile_to_draw:
            return self._search_last_tile(runners, budget)
        racing, limits = runners, master.field_for(self.position)
        prior, done, at_start, settled = limits.prior_deals, 0, budget.seconds_left, False
        while not (settled or budget.is_spent):
            deals = max(limits.first_deals, done // 3)
            for runner, new in zip(racing, self._try(racing, done, deals, 1, budget), strict=True):
                runner.add(new)
            done += deals
            racing = sorted(racing, key=lambda runner: -_total(runner, prior))
            if not (left := budget.seconds_left):
                break
            leader, share_left = racing[0], min(1.0, left / at_start)
            close = [each for each in racing[1:] if _may_catch(each, leader, prior)]
            settled = done >= master.MAX_DEALS or (not close and share_left <= 0.5)
            staying = racing[: self.shown if share_left > 0.5 else 1]
            staying += close[: math.ceil(len(moves) * share_left**2)]
            racing = [each for each in racing if each in staying or each.move is self.judged]
        return Findings(_estimates(runners, racing[0], prior), len(racing[0].trials), settled)

    def _search_last_tile(self, runners: list[_Runner], budget: Budget) -> Findings:
        """Eight deals are all there are, so time goes to wider endgames for fewer moves."""
        deals, width, racing = len(self.position.unseen), 1, runners
        while width <= master.WIDEST:
            if width > 1:
                staying = racing[: max(self.shown, len(racing) // 3)]
                racing = [each for each in racing if each in staying or each.move is self.judged]
            results = self._try(racing, 0, deals, width, budget)
            if len(results[0]) < deals:
                break
            for runner, trials in zip(racing, results, strict=True):
                runner.trials, runner.merits = trials, list(map(_merit, trials))
            racing = sorted(racing, key=lambda runner: -sum(runner.merits))
            width *= 3
        leader = racing[0]
        return Findings(_estimates(racing, leader, 0), len(leader.trials), width > master.WIDEST)

    def _try(
        self, runners: Sequence[_Runner], first_deal: int, deals: int, width: int, budget: Budget
    ) -> list[list[Trial]]:
        moves, one_round = [runner.move for runner in runners], len(self.position.scores)
        limits = budget.cpu_left, budget.wall_left
        return self.view.trials(
            moves, self.seed, first_deal, deals, one_round, width, *limits, self.rival_leaves
        )

    def _runner(self, move: kernel.Move) -> _Runner:
        chance = chance_after(self.position, len(move.tiles), move.equity)
        return _Runner(move, (chance, self.position.lead + move.equity))


def _merit(trial: Trial) -> float:
    return trial[0] + POINT_IN_CHANCE * trial[1]


def _total(runner: _Runner, prior_deals: int) -> float:
    return sum(runner.merits) + prior_deals * _merit(runner.expected)


def _may_catch(runner: _Runner, leader: _Runner, prior_deals: int) -> bool:
    behind = _total(leader, prior_deals) - _total(runner, prior_deals)
    return master.may_catch(runner.merits, leader.merits, behind, prior_deals)


def _estimates(runners: Sequence[_Runner], leader: _Runner, prior_deals: int) -> list[Estimate]:
    """Each move is measured against the leader on the deals that both had, so that luck cancels."""
    if not leader.trials:
        return [_untried(each, runners[0]) for each in runners]

    def gap(runner: _Runner, part: int) -> float:
        pairs = zip(runner.trials, leader.trials, strict=False)
        seen = sum(own[part] - leading[part] for own, leading in pairs)
        expected = runner.expected[part] - leader.expected[part]
        return (seen + prior_deals * expected) / (len(runner.trials) + prior_deals)

    chance = fmean(trial[0] for trial in leader.trials)
    estimates = [Estimate(leader.move, chance, leader.move.equity)]
    gaps = {each: (gap(each, 0), gap(each, 1)) for each in runners if each is not leader}
    for runner in sorted(gaps, key=lambda each: -_merit(gaps[each])):
        chance_gap, lead_gap = gaps[runner]
        own_chance = min(1.0, max(0.0, chance + chance_gap))
        # One that dropped out behind an earlier leader may seem, on few deals, to beat this one.
        if _merit((own_chance - chance, lead_gap)) >= 0:
            own_chance, lead_gap = chance, 0
        estimates.append(Estimate(runner.move, own_chance, leader.move.equity + lead_gap))
    return estimates


def _untried(runner: _Runner, leader: _Runner) -> Estimate:
    """With no trial, equity sets the order, and the chances must not contradict it."""
    chance, equity = runner.expected[0], runner.move.equity
    ceiling = leader.expected[0] if equity <= leader.move.equity else 1.0
    return Estimate(runner.move, min(chance, ceiling), equity)
