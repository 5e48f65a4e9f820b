"""What a game, or the lack of one, counts for."""

from collections.abc import Collection, Sequence

from game_svc.model.table import Table, WhyClosed
from game_svc.model.tournament import Outcome, Plan, Result
from letterhall.rules import Stop

# Those that were read from a game, and so go if the game is voided.
FROM_PLAY = (Outcome.PLAYED, Outcome.RESIGNED, Outcome.TIMEOUT)


def by_scores(outcome: Outcome, scores: Sequence[int]) -> Result:
    first, second = scores
    winner = None if first == second else int(second > first)
    return Result(outcome, winner, abs(first - second), (first, second))


def by_default(
    plan: Plan, outcome: Outcome, losers: Collection[int], scores: Sequence[int] = ()
) -> Result:
    """A loss by the usual margin, or by the actual one if that is worse."""
    if len(losers) != 1:
        return Result(outcome, None, plan.margin)
    (loser,) = losers
    lead = scores[1 - loser] - scores[loser] if scores else 0
    return Result(outcome, 1 - loser, max(plan.margin, lead), tuple(scores))


def of_table(plan: Plan, table: Table, gone: Collection[int]) -> Result | None:
    """None if it has decided nothing. `gone` are the seats of players who are banned or deleted."""
    if table.closure:
        why, seat = table.closure
        if why is WhyClosed.CALLED_OFF:
            return None
        absent = [n for n, each in enumerate(table.seats) if each.person and not each.ready]
        losers = absent if why is WhyClosed.NO_SHOW else [] if seat is None else [seat]
        return by_default(plan, Outcome.FORFEIT, losers) if losers else Result(Outcome.VOID)
    if not (table.game and (result := table.game.result)):
        return None
    if result.ending == Stop.BANNED and gone:
        return by_default(plan, Outcome.FORFEIT, gone, result.scores)
    if table.game.departures and result.ending != Stop.VOIDED:
        left = table.game.departures[0]
        outcome = Outcome.RESIGNED if left.reason == "resign" else Outcome.TIMEOUT
        return by_default(plan, outcome, [left.seat], result.scores)
    return by_scores(Outcome.PLAYED, result.scores) if result.places else Result(Outcome.VOID)
