"""What happened in a game, the same for every viewer."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from letterhall.rules import (
    Challenged,
    Departed,
    Event,
    Game,
    Moved,
    Pass,
    Play,
    Stop,
    Swap,
    TakeOver,
)
from letterhall.rules.events import Flow, Turn
from letterhall.rules.letterpress import LetterpressPosition
from letterhall.rules.steps import WITHDRAWALS_IN_A_TURN


class Kind(StrEnum):
    """Stored, and shown by the API: add kinds, but never rename one."""

    PLAY = "play"
    WORD = "word"
    WITHDRAWN = "withdrawn"
    SWAP = "swap"
    PASS = "pass"
    TAKE_OVER = "take_over"
    CHALLENGE_UPHELD = "challenge_upheld"
    CHALLENGE_FAILED = "challenge_failed"
    RESIGN = "resign"
    TIMEOUT = "timeout"
    ABSENT = "absent"
    # What a challenge led to.
    TURN_KEPT = "turn_kept"
    TURN_LOST = "turn_lost"
    LAST_TRY_LOST = "last_try_lost"
    PENALTY = "penalty"
    TURN_SKIPPED = "turn_skipped"
    CHALLENGE_BONUS = "challenge_bonus"
    OVERTIME = "overtime"
    ENDING = "ending"
    RESULT = "result"


class Fact(NamedTuple):
    turn: int
    kind: str
    seat: int | None
    # A score made or taken back, a swap's size, or the rounds that a game lasted.
    # For a skipped turn, 1 if it pays for an earlier challenge than this turn's.
    number: int = 0
    # The words played or judged, or why the game ended.
    words: Sequence[str] = ()


class _Step(NamedTuple):
    turn: int
    before: Flow
    event: Event


def facts_of(game: Game, since: int = 0) -> list[Fact]:
    """The facts of each turn from `since` on. An ending counts as the turn after the last."""
    steps = _steps(game, _start_of_move(game, since))
    facts: list[Fact] = []
    move: _Step | None = None
    for step in steps:
        entry, earlier_flow = step.event.fact, step.before
        match entry:
            case Moved(seat, TakeOver(), outcome):
                assert isinstance(game.position, LetterpressPosition)
                move, word = step, game.position.played[:1]
                facts.append(Fact(step.turn, Kind.TAKE_OVER, seat, outcome.score, word))
            case Moved():
                move = step
                facts.append(_move(step.turn, entry, withdrawn=step.turn in game.withdrawn))
            case Challenged(invalid=invalid) if invalid and move:
                facts += _upheld(game, step, move)
                earlier_flow, move = move.before, None
            case Challenged():
                facts += _failed(step, entry)
                if entry.bonus and move:
                    mover = game.history[move.turn].seat
                    facts.append(Fact(step.turn, Kind.CHALLENGE_BONUS, mover, entry.bonus))
            case Departed(seat, reason):
                facts.append(Fact(step.turn, reason, seat))
        # Taking a move back also gives back the turns that were skipped after it.
        is_undone = move and move.turn in game.withdrawn
        if game.options.challenge == "strict" and not is_undone:
            facts += _skipped(step, earlier_flow)
    return [fact for fact in (*facts, *_ending(game)) if fact.turn >= since]


def first_changed_turn(before: Game, after: Game) -> int:
    """Whoever was told the story of `before` needs only this turn and later ones of `after`."""
    return min([before.turn, *(after.withdrawn - before.withdrawn)])


def _start_of_move(game: Game, turn: int) -> int:
    """Challenges and departures are told in the light of the move before them."""
    while 0 < turn < game.turn and not isinstance(game.history[turn], Moved):
        turn -= 1
    return turn


def _steps(game: Game, since: int) -> list[_Step]:
    steps, turn, index = [], game.turn, len(game.events)
    while turn > since:
        index -= 1
        if isinstance(game.events[index].fact, Turn):
            turn -= 1
            steps.append(_Step(turn, game.events[index - 1].flow, game.events[index]))
    return steps[::-1]


def _move(turn: int, moved: Moved, *, withdrawn: bool) -> Fact:
    if isinstance(moved.move, Pass):
        return Fact(turn, Kind.PASS, moved.seat)
    if isinstance(moved.move, Swap):
        return Fact(turn, Kind.SWAP, moved.seat, len(moved.move.letters))
    kind = Kind.WITHDRAWN if withdrawn else Kind.PLAY if isinstance(moved.move, Play) else Kind.WORD
    return Fact(turn, kind, moved.seat, moved.outcome.score, moved.outcome.words)


def _upheld(game: Game, step: _Step, move: _Step) -> Iterator[Fact]:
    challenged, moved = step.event.fact, move.event.fact
    assert isinstance(challenged, Challenged)
    assert isinstance(moved, Moved)
    score, mover = moved.outcome.score, moved.seat
    yield Fact(step.turn, Kind.CHALLENGE_UPHELD, challenged.seat, 0, challenged.invalid)
    if any(entry.seat == mover for entry in game.history[move.turn + 1 : step.turn]):
        return  # The mover has left, and has no turn to lose.
    if game.options.challenge != "friendly":
        yield Fact(step.turn, Kind.TURN_LOST, mover, score)
    elif move.before.withdrawals + 1 >= WITHDRAWALS_IN_A_TURN:
        yield Fact(step.turn, Kind.LAST_TRY_LOST, mover, score)
    elif step.event.flow.to_move == mover:
        yield Fact(step.turn, Kind.TURN_KEPT, mover, score)


def _failed(step: _Step, challenged: Challenged) -> Iterator[Fact]:
    seat = challenged.seat
    words = tuple(dict.fromkeys(challenged.words))
    yield Fact(step.turn, Kind.CHALLENGE_FAILED, seat, 0, words)
    # A turn that is lost at once is told as skipped.
    if step.event.flow.tallies[seat].owed > step.before.tallies[seat].owed:
        yield Fact(step.turn, Kind.PENALTY, seat)


def _skipped(step: _Step, earlier: Flow) -> Iterator[Fact]:
    """Turns paid for failed challenges, in playing order."""
    entry, tallies = step.event.fact, step.event.flow.tallies
    paid = [was.owed - now.owed for was, now in zip(earlier.tallies, tallies, strict=True)]
    challenger = None
    if isinstance(entry, Challenged) and not entry.invalid and earlier.to_move is not None:
        challenger = entry.seat
        paid[challenger] += 1
    first = earlier.to_move or 0
    for lap in range(max(paid)):
        for seat in (*range(first, len(paid)), *range(first)):
            if paid[seat] > lap:
                yield Fact(step.turn, Kind.TURN_SKIPPED, seat, int(seat != challenger or lap > 0))


def _ending(game: Game) -> Iterator[Fact]:
    if (result := game.result) is None:
        return
    if result.ending in tuple(Stop) and (result.places or result.ending != Stop.STOPPED):
        yield Fact(game.turn, Kind.ENDING, None, 0, (result.ending,))
    elif result.places is None:
        yield Fact(game.turn, Kind.ENDING, None, 0, ("abandoned",))
    elif result.ending == "went_out" and game.last_move:
        yield Fact(game.turn, Kind.ENDING, game.history[game.last_move.turn].seat, 0, ("went_out",))
    else:
        reason = "walkover" if len(game.active) == 1 else result.ending
        yield Fact(game.turn, Kind.ENDING, None, game.options.rounds or 0, (reason,))
    for seat, points in enumerate(result.penalties):
        if points:
            yield Fact(game.turn, Kind.OVERTIME, seat, points)
