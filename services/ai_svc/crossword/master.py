"""The `master` level: a search where nothing is hidden, and otherwise a race of simulations."""

from random import Random

from ai_svc.crossword.course import course_for
from ai_svc.crossword.inference import likely_leaves
from ai_svc.crossword.position import Position
from ai_svc.crossword.simulation import Simulation
from ai_svc.engine.budget import Budget
from ai_svc.kernel import _crossword as kernel

# Kept back from the budget, for the last sums and for the answer.
SEARCH_SHARE = 0.97
INFERENCE_SHARE = 0.2


def choose(
    position: Position, view: kernel.Position, words: kernel.Lexicon, budget: Budget, rng: Random
) -> kernel.Move:
    budget = budget.share(SEARCH_SHARE)
    if position.is_open_endgame:
        return view.solve_endgame(budget.cpu_left, budget.wall_left)[0]
    moves = course_for(position).starters(view)
    if len(moves) == 1:
        return moves[0]
    leaves = likely_leaves(position, words, budget.share(INFERENCE_SHARE), rng)
    simulation = Simulation(position, view, rng.getrandbits(64), leaves)
    return simulation.run(moves, budget).estimates[0].move
