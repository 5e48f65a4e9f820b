"""What `expert`, `master` and the analysis search, and how widely. The kernel does the work."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from ai_svc.engine.budget import Budget
from ai_svc.kernel._letterpress import PLACE, WIN, Breadth, Network, Turn
from ai_svc.kernel._letterpress import Play as Candidate
from ai_svc.letterpress import network
from ai_svc.letterpress.position import Position

MAX_DEPTH = 16
ANALYSIS_DEPTH = 4
STUDY_DEPTH = 8
# How many plays a search of each depth tries: each search weeds them for the next.
ROOT_WIDTHS = {2: 150, 3: 50, 4: 20, 5: 10}
DEEP_ROOT_WIDTH = 6
INNER = Breadth(scanned=3000, shortlisted=48, kept=6)
# With several rivals, reaching one's own next turn matters more than their second choices.
ONE_OF_SEVERAL_RIVALS = Breadth(scanned=3000, shortlisted=32, kept=1)

# Of a duel's search.
MOST_VISITS = 1_000_000
FIRST_LOOK = 0.1
"""The share of the time that goes on learning whether the game is hopeless."""
HOPELESS = -3.5
"""In log-odds: about one chance in thirty."""
RASHNESS = 0.7


class Findings(NamedTuple):
    plays: list[Candidate]
    played: Candidate | None
    is_finished: bool


def expert_play(turn: Turn, position: Position, budget: Budget) -> Candidate:
    """The best play by the evaluation. It looks further only as the turns run out."""
    plays = turn.candidates(shortlisted=1000, kept=30)
    if position.turns_to_limit <= len(position.order):
        plays = _searched(turn, position, plays, position.turns_to_limit, budget) or plays
    return plays[0]


def master_play(turn: Turn, position: Position, budget: Budget) -> Candidate:
    """A duel has a stronger search of its own, unless there is no time even to set it up."""
    if turn.is_duel() and not budget.is_spent:
        return _duel_play(turn, position, budget)
    return _deepening_play(turn, position, budget)


def analyse(
    turn: Turn,
    position: Position,
    count: int,
    budget: Budget,
    played: Candidate | None = None,
    deepest: int = ANALYSIS_DEPTH,
) -> Findings:
    """The best plays and the one played, all valued at the deepest search there was time for.

    Known results are valued by their margin, so that in a lost game too one move is the best.
    """

    def searched(plays: list[Candidate], depth: int, exact: int) -> list[Candidate]:
        limit = budget if depth > 1 else Budget(math.inf)
        return _searched(turn, position, plays, depth, limit, exact, by_margin=True)

    # Prices know nothing of how a game ends, so these are tried at every depth.
    endings = [play for play in (turn.finish(), turn.greedy(), turn.play_at(())) if play]
    plays = searched(_all_candidates(turn, budget) + endings, 1, 1)
    played = played and searched([played], 1, 1)[0]
    for depth in range(2, min(deepest, position.turns_left or deepest) + 1):
        width = max(count, ROOT_WIDTHS.get(depth, DEEP_ROOT_WIDTH))
        wanted, reserve = (distinct := _one_for_each_word(plays))[:width], distinct[width:]
        wanted += [end for end in endings if all(end.cells != play.cells for play in wanted)]
        valued = searched([played], depth, 1) if played else []
        deeper = searched(wanted, depth, count + len(endings))
        if len(deeper) < len(wanted) or (played and not valued):
            return Findings(_one_for_each_word(plays)[:count], played, is_finished=False)
        # If all that were tried lose, those weeded out earlier get their chance.
        if _loses(deeper[0]):
            rescued = searched(reserve, depth, count)
            deeper, reserve = _best_first(deeper + rescued), reserve[len(rescued) :]
        plays, played = deeper + reserve, valued[0] if valued else None
    return Findings(_one_for_each_word(plays)[:count], played, is_finished=True)


def final_standing(play: Candidate) -> tuple[int, int] | None:
    """The margin that a play from `analyse` is known to end with, and how many rivals are ahead."""
    if _wins(play):
        return round(play.value - WIN), 0
    if _loses(play):
        places, behind = divmod(round(-play.value - WIN), round(PLACE))
        return -behind, places + 1
    return (0, 0) if play.value == 0 else None


def _duel_play(turn: Turn, position: Position, budget: Budget) -> Candidate:
    """The best play or, in a game that best play loses, the one likeliest to draw a mistake."""
    values = Network(turn.deal, network.tuned())

    def searched(limit: Budget, rashness: float = 0) -> Candidate:
        return turn.search_duel(
            values,
            visits=MOST_VISITS,
            kept=1,
            rashness=rashness,
            cpu_seconds=limit.cpu_left,
            wall_seconds=limit.wall_left,
        )[0]

    best = searched(budget.share(FIRST_LOOK))
    if best.value > HOPELESS and not budget.is_spent:
        best = searched(budget)
    # Taking over the first word is a better way out, and needs the true value.
    if best.value <= HOPELESS and not position.may_take_over and not budget.is_spent:
        best = searched(budget, RASHNESS)
    return best


def _deepening_play(turn: Turn, position: Position, budget: Budget) -> Candidate:
    """Search ever deeper among ever fewer plays, until time is up or the result is known."""
    plays = _all_candidates(turn, budget)
    for depth in range(2, min(MAX_DEPTH, position.turns_left or MAX_DEPTH) + 1):
        if budget.is_spent or _wins(plays[0]) or _loses(plays[0]):
            break
        width, deeper = ROOT_WIDTHS.get(depth, DEEP_ROOT_WIDTH), list[Candidate]()
        # While all that were tried lose, those weeded out earlier get their chance.
        while plays and all(map(_loses, deeper)) and not budget.is_spent:
            found = _searched(turn, position, plays[:width], depth, budget)
            deeper, plays = _best_first(deeper + found), plays[len(found) :]
        plays = sorted(
            deeper + plays, key=lambda play: play.value if _loses(play) else 0, reverse=True
        )
    return plays[0]


def _all_candidates(turn: Turn, budget: Budget) -> list[Candidate]:
    shortlisted = 4000 if budget.cpu_left > 0.02 else 500
    return turn.candidates(shortlisted, kept=ROOT_WIDTHS[2])


def _searched(
    turn: Turn,
    position: Position,
    plays: list[Candidate],
    depth: int,
    budget: Budget,
    exact: int = 1,
    *,
    by_margin: bool = False,
) -> list[Candidate]:
    return turn.search(
        plays,
        depth=depth,
        own=INNER,
        replies=INNER if len(position.order) == 2 else ONE_OF_SEVERAL_RIVALS,
        exact=exact,
        cpu_seconds=budget.cpu_left,
        wall_seconds=budget.wall_left,
        by_margin=by_margin,
    )


def _wins(play: Candidate) -> bool:
    return play.value > WIN / 2


def _loses(play: Candidate) -> bool:
    return play.value < -WIN / 2


def _best_first(plays: Iterable[Candidate]) -> list[Candidate]:
    return sorted(plays, key=lambda play: -play.value)


def _one_for_each_word(plays: Iterable[Candidate]) -> list[Candidate]:
    firsts: dict[str, Candidate] = {}
    for play in plays:
        firsts.setdefault(play.word, play)
    return list(firsts.values())
