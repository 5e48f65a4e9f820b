"""What a rival's last play says about the tiles that it kept.

Nobody lays two tiles for 14 points while holding a bingo. So leaves are drawn at random, and each
is believed the less, the more the play would have given up with it (Richards and Amir, "Opponent
Modeling in Scrabble", 2007).
"""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from random import Random

from ai_svc.crossword.position import Position
from ai_svc.crossword.rule_sets import tile_counts
from ai_svc.engine.budget import Budget
from ai_svc.kernel import _crossword as kernel
from letterhall.rules import PlacedTile, Refusal
from letterhall.rules.crossword import RACK_SIZE
from letterhall.rules.squares import with_marks

_BATCH = 50
_FEWEST_DRAWN, _MAX_DRAWN, _DEALT = 200, 3000, 1000
# Good players give up about this many points for reasons that equity does not see, and more
# as the bag runs out.
_SLACK, _LAST_SLACK, _LESS_PER_TILE = 2.7, 7.5, 0.25
# The weight of a rival who simply overlooked better plays, and may hold anything.
_CARELESS = 0.005
# Good tiles stay on a rack from turn to turn, so a good leave is likelier than a draw makes it.
_HOARDING, _GOOD_LEAVE = 0.5, 12


def likely_leaves(
    position: Position, words: kernel.Lexicon, budget: Budget, rng: Random
) -> list[str]:
    """For the player who moved last, each as often as it is likely; "" stands for any.

    Empty if there is no clue, or no time to follow it.
    """
    kept = RACK_SIZE - len(position.last_play)
    if not (position.last_play and kept and position.rival_rack_sizes[-1] == RACK_SIZE):
        return []
    before = _before_last_play(position)
    try:
        score = position.scoring.judge(tuple(before.board), _last_tiles(position)).score
    except Refusal:
        return []
    view = before.to_kernel(words, words)
    pool = position.unseen or "".join(tile_counts(position.rules).elements())
    drawn, weighed = Counter[str](), dict[str, tuple[float, float]]()
    while drawn.total() < _MAX_DRAWN and not budget.is_spent:
        leaves = [
            "".join(
                sorted(rng.sample(pool, kept) if position.unseen else rng.choices(pool, k=kept))
            )
            for _ in range(_BATCH)
        ]
        drawn.update(leaves)
        new = [leave for leave in dict.fromkeys(leaves) if leave not in weighed]
        weighed.update(zip(new, view.weigh_leaves(new), strict=True))
    if drawn.total() < _FEWEST_DRAWN:
        return []
    slack = max(_SLACK, _LAST_SLACK - _LESS_PER_TILE * position.tiles_in_bag)
    weights = {}
    for leave, (worth, best) in weighed.items():
        given_up = max(0, best - score - worth)
        hoarding = _HOARDING * math.tanh(worth / _GOOD_LEAVE)
        weights[leave] = drawn[leave] * math.exp(hoarding - given_up / slack)
    return _in_proportion(weights | {"": _CARELESS * drawn.total()}, rng)


def odds_of_being_in_bag(unseen: Counter[str], leaves: Sequence[str]) -> dict[str, float]:
    """For the one tile left there. The odds are relative, and no unseen tile is ruled out."""
    times = Counter([*leaves, ""])
    return {
        tile: sum(
            often * (count - leave.count(tile)) / (unseen.total() - len(leave))
            for leave, often in times.items()
        )
        for tile, count in unseen.items()
    }


def _in_proportion(weights: dict[str, float], rng: Random) -> list[str]:
    """Evenly spaced picks stray less from the weights than random ones would."""
    leaves, sums = list(weights), list(accumulate(weights.values()))
    picks = [leaves[bisect(sums, (n + 0.5) / _DEALT * sums[-1])] for n in range(_DEALT)]
    rng.shuffle(picks)
    return picks


def _last_tiles(position: Position) -> list[PlacedTile]:
    laid = {square: position.board[square.row][square.column] for square in position.last_play}
    return [PlacedTile(square, tile.upper(), tile.islower()) for square, tile in laid.items()]


def _before_last_play(position: Position) -> Position:
    """The board without that play, and its tiles for a rack."""
    return replace(
        position,
        board=with_marks(tuple(position.board), dict.fromkeys(position.last_play, ".")),
        rack="".join(tile.on_rack for tile in _last_tiles(position)),
        last_play=(),
    )
