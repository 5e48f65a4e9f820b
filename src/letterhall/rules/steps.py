"""What each action leads to, once the referee has allowed it."""

from dataclasses import replace

from letterhall.rules import clocks, turns
from letterhall.rules.actions import Pass, TakeOver
from letterhall.rules.events import (
    Accepted,
    Challenged,
    Departed,
    Event,
    Fact,
    Flow,
    Moved,
    OpenChallenge,
    Waited,
)
from letterhall.rules.game import Game

HOLD_MS = 5000
WITHDRAWALS_IN_A_TURN = 3


def move(game: Game, moved: Moved, now_ms: int) -> Game:
    after, seat, clock = _provisional(game, moved), moved.seat, game.options.clock
    if moved.outcome.words:
        new_ground = after.position.ground_covered > game.position.ground_covered
        tallies = turns.after_word(game.flow.tallies, seat, new_ground=new_ground)
    elif isinstance(moved.move, Pass):
        tallies = turns.after_pass(game.flow.tallies, seat)
    elif isinstance(moved.move, TakeOver):
        # The turn changes hands with the word, so the opener still has every round to play.
        tallies = game.flow.tallies[::-1]
    else:
        tallies = turns.after_wordless_turn(game.flow.tallies, seat)
    to_move, tallies = turns.next_turn(after.position, tallies, game.active, seat + 1)
    left = game.clocks_at(now_ms)
    challenge = None
    if moved.outcome.words and game.options.challenge != "off":
        challenge = OpenChallenge(
            seat,
            undecided=tuple(other for other in game.active if other != seat),
            mover_clock_ms=left[seat] if left else None,
            held_until_ms=None if to_move is None else now_ms + HOLD_MS,
            accepted_at_ms=now_ms + clocks.silence_ms(clock) if to_move is None else None,
        )
    flow = Flow(to_move, tallies, clocks.after_move(clock, left, seat), now_ms, 0, challenge)
    return _settled(after, flow)


def accept(game: Game, seat: int, now_ms: int) -> Game:
    return _settled(_provisional(game, Accepted(seat)), _decided(_flow_at(game, now_ms), seat))


def accept_by_silence(game: Game, now_ms: int) -> Game:
    flow = replace(_flow_at(game, now_ms), open_challenge=None)
    return _settled(_provisional(game, Waited()), flow)


def challenge(game: Game, challenged: Challenged, now_ms: int) -> Game:
    after, flow = _provisional(game, challenged), _flow_at(game, now_ms)
    if challenged.invalid:
        flow = _taken_back(after, flow)
    elif game.options.challenge == "strict" and flow.to_move is not None:
        tallies = turns.owing(flow.tallies, challenged.seat)
        flow = _handed_on(after, replace(flow, tallies=tallies), flow.to_move)
    return _settled(after, replace(flow, open_challenge=None))


def depart(game: Game, departed: Departed, now_ms: int) -> Game:
    after, flow = _provisional(game, departed), _decided(_flow_at(game, now_ms), departed.seat)
    if len(after.active) == 1:
        begun = any(isinstance(entry, Moved) for entry in game.history)
        result = turns.walkover(
            game.position, after.active[0], after.departures, begun=begun, left=flow.clocks_ms
        )
        flow = replace(flow, to_move=None, open_challenge=None)
        return _with_last(after, Event(now_ms, departed, flow, result))
    if flow.to_move is not None:
        flow = _handed_on(after, flow, flow.to_move)
    if flow.to_move is None and flow.open_challenge and not flow.open_challenge.final:
        # The departure left no turn to play, so the last word has become the final move.
        silence_ends = now_ms + clocks.silence_ms(game.options.clock)
        final = replace(flow.open_challenge, held_until_ms=None, accepted_at_ms=silence_ends)
        flow = replace(flow, open_challenge=final)
    return _settled(after, flow)


def _taken_back(game: Game, flow: Flow) -> Flow:
    assert game.last_move
    assert flow.open_challenge
    before, mover = game.last_move.flow_before, flow.open_challenge.seat
    left, clock = flow.clocks_ms, game.options.clock
    if flow.open_challenge.mover_clock_ms is not None:
        left = clocks.set_to(left, mover, flow.open_challenge.mover_clock_ms)
    withdrawals = before.withdrawals + 1
    if game.options.challenge == "friendly" and withdrawals < WITHDRAWALS_IN_A_TURN:
        if flow.to_move is not None and flow.to_move != mover:
            left = clocks.after_turn(clock, left, flow.to_move)
        again = Flow(mover, before.tallies, left, flow.running_from_ms, withdrawals)
        return _handed_on(game, again, mover)
    tallies = turns.after_wordless_turn(before.tallies, mover)
    lost = replace(flow, tallies=tallies, clocks_ms=clocks.after_turn(clock, left, mover))
    return _handed_on(game, lost, mover + 1)


def _handed_on(game: Game, flow: Flow, first_in_line: int) -> Flow:
    """Give the turn to the first in line who can take it. That may be whoever has it already."""
    to_move, tallies = turns.next_turn(game.position, flow.tallies, game.active, first_in_line)
    if to_move == flow.to_move or flow.to_move is None:
        return replace(flow, to_move=to_move, tallies=tallies)
    left = flow.clocks_ms
    if flow.to_move in game.active:
        left = clocks.after_turn(game.options.clock, left, flow.to_move)
    return replace(flow, to_move=to_move, tallies=tallies, clocks_ms=left, withdrawals=0)


def _decided(flow: Flow, seat: int) -> Flow:
    """The flow once this seat has given up its right to challenge."""
    if flow.open_challenge is None:
        return flow
    undecided = tuple(other for other in flow.open_challenge.undecided if other != seat)
    return replace(flow, open_challenge=replace(flow.open_challenge, undecided=undecided))


def _flow_at(game: Game, now_ms: int) -> Flow:
    return replace(game.flow, clocks_ms=game.clocks_at(now_ms), running_from_ms=now_ms)


def _provisional(game: Game, fact: Fact) -> Game:
    """The game with a fact applied to its tiles and seats. `_settled` completes the event."""
    return game.then(Event(game.events[-1].at_ms, fact, game.flow))


def _settled(game: Game, flow: Flow) -> Game:
    """Close the challenge or lift its hold if nobody needs them, and end a game that is over."""
    now_ms, challenge = flow.running_from_ms, flow.open_challenge
    if challenge and not challenge.undecided:
        flow = replace(flow, open_challenge=None)
    elif challenge and challenge.held_until_ms:
        others = [s for s in challenge.undecided if game.people[s] and s != flow.to_move]
        if others and now_ms < challenge.held_until_ms:
            flow = replace(flow, running_from_ms=challenge.held_until_ms)
        else:
            flow = replace(flow, open_challenge=replace(challenge, held_until_ms=None))
    result = None
    if flow.to_move is None and flow.open_challenge is None:
        result = turns.played_out(
            game.position, flow.tallies, game.active, game.departures, flow.clocks_ms
        )
    return _with_last(game, Event(now_ms, game.events[-1].fact, flow, result))


def _with_last(game: Game, event: Event) -> Game:
    return replace(game, events=(*game.events[:-1], event))
