"""Turn order and endings, which all games share."""

from collections.abc import Sequence

from letterhall.rules.clocks import Clocks, penalty
from letterhall.rules.events import Departed, Result
from letterhall.rules.ruleset import Position, Tally

Tallies = tuple[Tally, ...]

WORDLESS_ROUNDS = 6


def after_word(tallies: Tallies, seat: int, *, new_ground: bool) -> Tallies:
    return tuple(
        Tally(turns, 0, 0, 0 if new_ground else idle, owed)
        for turns, _, _, idle, owed in _turn_used(tallies, seat)
    )


def after_pass(tallies: Tallies, seat: int) -> Tallies:
    return _changed(_turn_used(tallies, seat), seat, passes=1)


def after_wordless_turn(tallies: Tallies, seat: int) -> Tallies:
    """A swap or a lost turn. Neither is a pass, so either breaks a row of passes."""
    return tuple(tally._replace(passes=0) for tally in _turn_used(tallies, seat))


def owing(tallies: Tallies, seat: int) -> Tallies:
    return _changed(tallies, seat, owed=1)


def ending(position: Position, tallies: Tallies, active: Sequence[int]) -> str | None:
    if reason := position.ending(tallies, active):
        return reason
    return "wordless" if all(tallies[s].wordless >= WORDLESS_ROUNDS for s in active) else None


def next_turn(
    position: Position, tallies: Tallies, active: Sequence[int], first_in_line: int
) -> tuple[int | None, Tallies]:
    """Who moves, or None if the game is over. Seats that owe a turn pay it on the way."""
    seat = first_in_line
    while not ending(position, tallies, active):
        seat = next((s for s in active if s >= seat), active[0])
        if not tallies[seat].owed:
            return seat, tallies
        tallies = _changed(after_wordless_turn(tallies, seat), seat, owed=-1)
        seat += 1
    return None, tallies


def round_of_passes(
    position: Position, tallies: Tallies, active: Sequence[int], first: int
) -> tuple[list[int], str | None]:
    """If all passed, from `first` until its next turn: who would pass, and any ending."""
    passers: list[int] = []
    seat: int | None = first
    while seat is not None:
        if passers and seat == first:
            return passers, None
        passers.append(seat)
        seat, tallies = next_turn(position, after_pass(tallies, seat), active, seat + 1)
    return passers, ending(position, tallies, active)


def played_out(
    position: Position,
    tallies: Tallies,
    active: Sequence[int],
    departures: Sequence[Departed],
    left: Clocks = (),
) -> Result | None:
    """The result, if play has reached an end."""
    reason = ending(position, tallies, active)
    if reason is None:
        return None
    adjustments = position.adjustments(active)
    settled = tuple(map(sum, zip(position.scores, adjustments, strict=True)))
    scores, penalties = _less_overtime(settled, left)
    return Result(reason, adjustments, scores, _places(scores, active, departures), penalties)


def walkover(
    position: Position,
    winner: int,
    departures: Sequence[Departed],
    *,
    begun: bool,
    left: Clocks = (),
) -> Result:
    """The result when one player is left. No rack is scored."""
    return as_it_stands(
        position, departures[-1].reason, [winner], departures, counts=begun, left=left
    )


def as_it_stands(
    position: Position,
    reason: str,
    active: Sequence[int],
    departures: Sequence[Departed],
    *,
    counts: bool,
    left: Clocks = (),
) -> Result:
    """The result of a game that is cut short. No rack is scored."""
    scores, penalties = _less_overtime(position.scores, left if counts else ())
    places = _places(scores, active, departures) if counts else None
    return Result(reason, (0,) * len(scores), scores, places, penalties)


def _less_overtime(
    scores: tuple[int, ...], left: Clocks
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    penalties = tuple(map(penalty, left))
    if not any(penalties):
        return scores, ()
    return tuple(score - cost for score, cost in zip(scores, penalties, strict=True)), penalties


def _places(
    scores: Sequence[int], active: Sequence[int], departures: Sequence[Departed]
) -> tuple[int, ...]:
    places = {seat: 1 + sum(scores[other] > scores[seat] for other in active) for seat in active}
    for earlier, departure in enumerate(departures):
        places[departure.seat] = len(scores) - earlier
    return tuple(places[seat] for seat in range(len(scores)))


def _turn_used(tallies: Tallies, seat: int) -> Tallies:
    return _changed(tallies, seat, turns=1, wordless=1, idle=1)


def _changed(tallies: Tallies, seat: int, **steps: int) -> Tallies:
    tally = tallies[seat]
    tally = tally._replace(**{name: getattr(tally, name) + step for name, step in steps.items()})
    return (*tallies[:seat], tally, *tallies[seat + 1 :])
