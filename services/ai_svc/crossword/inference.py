"""What a rival's last play says about the tiles that it kept.

Nobody lays two tiles for 14 points while holding a bingo. So leaves are drawn at random, and those
stay with which the play gave up least (Richards and Amir, "Opponent Modeling in Scrabble", 2007).
"""

from bisect import bisect
from dataclasses import replace
from random import Random

from ai_svc.crossword.position import Position
from ai_svc.crossword.rule_sets import tile_counts
from ai_svc.engine.budget import Budget
from ai_svc.kernel import _crossword as kernel
from letterhall.rules import BLANK
from letterhall.rules.crossword import RACK_SIZE
from letterhall.rules.squares import with_marks

_BATCH = 50
_FEWEST_DRAWN, _MAX_DRAWN = 200, 2000
# Too few leaves would stand for the rival's rack no better than chance does.
_FEWEST_LIKELY = 50
# Good players give up this many points for reasons that equity does not see.
_MARGIN = 4


def likely_leaves(
    position: Position, words: kernel.Lexicon, budget: Budget, rng: Random
) -> list[str]:
    """For the player who moved last. Empty if there is no clue, or no time to follow it."""
    kept = RACK_SIZE - len(position.last_play)
    if not (position.last_play and kept and position.rival_rack_sizes[-1] == RACK_SIZE):
        return []
    before = _before_last_play(position).to_kernel(words, words)
    pool = position.unseen or "".join(tile_counts(position.rules).elements())
    drawn: list[tuple[float, str]] = []
    while len(drawn) < _MAX_DRAWN and not budget.is_spent:
        leaves = [
            "".join(rng.sample(pool, kept) if position.unseen else rng.choices(pool, k=kept))
            for _ in range(_BATCH)
        ]
        drawn += zip(before.scores_to_match(leaves), leaves, strict=True)
    if len(drawn) < _FEWEST_DRAWN:
        return []
    drawn.sort(key=_score)
    count = max(_FEWEST_LIKELY, bisect(drawn, _score(drawn[0]) + _MARGIN, key=_score))
    return [leave for _, leave in rng.sample(drawn[:count], count)]


def _score(drawn: tuple[float, str]) -> float:
    return drawn[0]


def _before_last_play(position: Position) -> Position:
    """The board without that play, and its tiles for a rack."""
    laid = (position.board[row][column] for row, column in position.last_play)
    return replace(
        position,
        board=with_marks(tuple(position.board), dict.fromkeys(position.last_play, ".")),
        rack="".join(BLANK if tile.islower() else tile for tile in laid),
        last_play=(),
    )
