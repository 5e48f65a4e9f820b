"""The winning chances of several moves, from a race of simulated trials.

All moves are tried on the same deals of the hidden tiles, so luck mostly cancels between them,
and a move drops out once it clearly cannot catch the leader. A race may have several legs, in
which ever fewer moves get ever better trials.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import mul, sub
from statistics import fmean
from typing import NamedTuple

from ai_svc.crossword.analysis import chance_after
from ai_svc.crossword.course import Leg, course_for
from ai_svc.crossword.inference import odds_of_being_in_bag
from ai_svc.crossword.position import Position
from ai_svc.engine import POINT_IN_CHANCE
from ai_svc.engine.budget import Budget
from ai_svc.kernel import _crossword as kernel

MAX_DEALS = 50_000
# A move drops out if, given this many standard errors, it still gains less than _NEGLIGIBLE.
_DOUBT, _NEGLIGIBLE = 2.6, 0.0003
# Two moves may fare alike until one lets in a bingo, so one such deal is always allowed for. It
# moves a chance p by about this much times p(1 - p), and a decided game by the second figure.
_SURPRISE, _LEAST_SURPRISE = 1.5, 0.02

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
    """By its equity at first, and then by the legs so far."""
    trials: list[Trial] = field(default_factory=list)
    merits: list[float] = field(default_factory=list)

    def add(self, trials: list[Trial], leg: Leg) -> None:
        if more := leg.carry - 1:
            chance, lead = self.expected
            trials = [(c + more * (c - chance), own + more * (own - lead)) for c, own in trials]
        self.trials += trials
        self.merits += [chance + POINT_IN_CHANCE * lead for chance, lead in trials]

    def total(self, leg: Leg) -> float:
        return sum(self.merits) + leg.prior_deals * _merit(self.expected)

    def average(self, prior_deals: int) -> Trial:
        trials = self.trials + [self.expected] * prior_deals
        chance, lead = map(fmean, zip(*trials, strict=True))
        return _bounded(chance), lead

    def may_catch(self, leader: "_Runner", leg: Leg) -> bool:
        if not (gaps := list(map(sub, leader.merits, self.merits))):
            return True
        chance = leader.expected[0]
        surprise = _SURPRISE * chance * (1 - chance) + _LEAST_SURPRISE
        scatter = math.sqrt(surprise**2 + sum(map(mul, gaps, gaps)) - sum(gaps) ** 2 / len(gaps))
        behind = leader.total(leg) - self.total(leg)
        return (_DOUBT * scatter - behind) / (len(gaps) + leg.prior_deals) > _NEGLIGIBLE

    def gap_to(self, leader: "_Runner", leg: Leg) -> Trial:
        """On the deals that both had, so that luck cancels."""

        def gap(part: int) -> float:
            pairs = zip(self.trials, leader.trials, strict=False)
            seen = sum(own[part] - leading[part] for own, leading in pairs)
            expected = self.expected[part] - leader.expected[part]
            weight = len(self.trials) + leg.prior_deals
            return (seen + leg.prior_deals * expected) / weight if self.trials else expected

        return gap(0), gap(1)


@dataclass(frozen=True, slots=True)
class Simulation:
    position: Position
    view: kernel.Position
    seed: int
    rival_leaves: Sequence[str] = ()
    shown: int = 1
    """So many of the best stay in each leg for half of its time, for the sake of their figures."""
    judged: kernel.Move | None = None
    """Stays to the end."""

    def run(self, moves: Sequence[kernel.Move], budget: Budget) -> Findings:
        """`moves` are in the order of their equity, and `judged` is one of them."""
        runners, deals, settled = [self._runner(move) for move in moves], 0, False
        race = self._try_every_deal if self.position.has_one_tile_to_draw else self._race
        for number, leg in enumerate(course_for(self.position).legs):
            racing = self._staying(runners, runners[: max(leg.runners, self.shown)])
            leader, tried, settled = race(
                racing if number else runners, leg, budget.share(leg.share), deals
            )
            if not tried:
                break
            # A later leg has too few deals to say by itself how the game stands.
            level = leader.average(leg.prior_deals if number else 0)
            runners, deals = _standings(runners, leader, level, leg), max(deals, tried)
        first = runners[0]
        estimates = [
            # With no trial, equity sets the order, and the chances must not contradict it.
            Estimate(
                each.move,
                each.expected[0] if deals else min(each.expected[0], _ceiling(each, first)),
                first.move.equity + each.expected[1] - first.expected[1],
            )
            for each in runners
        ]
        return Findings(estimates, deals, settled)

    def _race(
        self, racing: list[_Runner], leg: Leg, budget: Budget, used_deals: int
    ) -> tuple[_Runner, int, bool]:
        """The leader, on how many deals, and whether more would change nothing.

        It skips the deals that earlier legs used, whose luck has already counted once.
        """
        started, at_start, done, settled = len(racing), budget.seconds_left, 0, False
        while not (settled or budget.is_spent):
            deals = max(leg.first_deals, done // 3)
            results = self._try(racing, used_deals + done, deals, leg, budget, self.rival_leaves)
            for runner, new in zip(racing, results, strict=True):
                runner.add(new, leg)
            done += len(results[0])
            racing = sorted(racing, key=lambda runner: -runner.total(leg))
            if not (left := budget.seconds_left):
                break
            leader, share_left = racing[0], min(1.0, left / at_start)
            close = [each for each in racing[1:] if each.may_catch(leader, leg)]
            shown = self.shown if share_left > 0.5 else 1
            settled = done >= MAX_DEALS or (not close and shown == 1)
            # As time runs out, it is better spent on fewer moves.
            room = math.ceil(started * share_left**3)
            racing = self._staying(racing, racing[:shown] + close[:room])
        return racing[0], done, settled

    def _try_every_deal(
        self, racing: list[_Runner], leg: Leg, budget: Budget, _used_deals: int
    ) -> tuple[_Runner, int, bool]:
        """With one tile in the bag there is a deal for each unseen tile, and no luck is left."""
        unseen, outcomes = self.position.unseen, []
        odds = odds_of_being_in_bag(Counter(unseen), self.rival_leaves)
        for tile in odds:
            results = self._try(racing, unseen.index(tile), 1, leg, budget, ())
            if not results[0]:
                return racing[0], 0, False
            outcomes.append([trial for [trial] in results])
        for runner, trials in zip(racing, zip(*outcomes, strict=True), strict=True):
            chance, lead = (fmean(part, list(odds.values())) for part in zip(*trials, strict=True))
            runner.add([(chance, lead)], leg)
        return max(racing, key=lambda runner: runner.total(leg)), len(unseen), True

    def _try(
        self,
        runners: Sequence[_Runner],
        first_deal: int,
        deals: int,
        leg: Leg,
        budget: Budget,
        leaves: Sequence[str],
    ) -> list[list[Trial]]:
        moves, limits = [runner.move for runner in runners], (budget.cpu_left, budget.wall_left)
        return self.view.trials(
            moves, self.seed, first_deal, deals, leg.plies, leg.endgame_width, *limits, leaves
        )

    def _staying(self, runners: list[_Runner], chosen: list[_Runner]) -> list[_Runner]:
        return [each for each in runners if each in chosen or each.move is self.judged]

    def _runner(self, move: kernel.Move) -> _Runner:
        chance = chance_after(self.position, len(move.tiles), move.equity)
        return _Runner(move, (chance, self.position.lead + move.equity))


def _merit(trial: Trial) -> float:
    return trial[0] + POINT_IN_CHANCE * trial[1]


def _bounded(chance: float) -> float:
    return min(1.0, max(0.0, chance))


def _standings(
    runners: Sequence[_Runner], leader: _Runner, level: Trial, leg: Leg
) -> list[_Runner]:
    """Best first, with what a leg has shown as what is now expected."""
    (chance, lead), others = level, []
    for runner in (each for each in runners if each is not leader):
        chance_gap, lead_gap = runner.gap_to(leader, leg)
        expected = _bounded(chance + chance_gap), lead + lead_gap
        others.append(_Runner(runner.move, expected))
    others.sort(key=lambda runner: -_merit(runner.expected))
    for runner in others:
        # One that dropped out behind an earlier leader may seem, on few deals, to beat this one.
        if _merit(runner.expected) >= _merit(level):
            runner.expected = level
    return [_Runner(leader.move, level), *others]


def _ceiling(runner: _Runner, first: _Runner) -> float:
    return first.expected[0] if runner.move.equity <= first.move.equity else 1.0
