"""Clock arithmetic. An untimed game has an empty tuple of clocks. Overtime is below zero."""

from letterhall.rules.events import Flow
from letterhall.rules.options import Bank, Clock, TurnLimit

Clocks = tuple[int, ...]

SECOND_MS = 1000
MINUTE_MS = 60 * SECOND_MS
OVERTIME_POINTS_A_MINUTE = 10
SHORTEST_SILENCE_MS = 30 * SECOND_MS
UNTIMED_SILENCE_MS = 24 * 3600 * SECOND_MS


def full(clock: Clock | None, seats: int) -> Clocks:
    if clock is None:
        return ()
    seconds = clock.bank_seconds if isinstance(clock, Bank) else clock.turn_seconds
    return (seconds * SECOND_MS,) * seats


def overtime_ms(clock: Clock | None) -> int:
    return clock.overtime_seconds * SECOND_MS if isinstance(clock, Bank) else 0


def penalty(left_ms: int) -> int:
    """The points that a clock costs, for each minute of overtime begun."""
    return -(min(left_ms, 0) // MINUTE_MS) * OVERTIME_POINTS_A_MINUTE


def read(flow: Flow, now_ms: int, clock: Clock | None = None) -> Clocks:
    """Every seat's time at this moment."""
    if flow.to_move is None or not flow.clocks_ms:
        return flow.clocks_ms
    spent = max(0, now_ms - flow.running_from_ms)
    left_ms = max(-overtime_ms(clock), flow.clocks_ms[flow.to_move] - spent)
    return set_to(flow.clocks_ms, flow.to_move, left_ms)


def after_move(clock: Clock | None, clocks: Clocks, seat: int) -> Clocks:
    # An increment in overtime would buy back a minute that has been begun.
    if isinstance(clock, Bank) and clocks[seat] >= 0:
        return set_to(clocks, seat, clocks[seat] + clock.increment_seconds * SECOND_MS)
    return after_turn(clock, clocks, seat)


def after_turn(clock: Clock | None, clocks: Clocks, seat: int) -> Clocks:
    """However a turn ends, the seat's next one has the whole turn limit."""
    if isinstance(clock, TurnLimit):
        return set_to(clocks, seat, clock.turn_seconds * SECOND_MS)
    return clocks


def silence_ms(clock: Clock | None) -> int:
    """How long a move that would end the game waits for a challenge."""
    if isinstance(clock, TurnLimit):
        return max(SHORTEST_SILENCE_MS, clock.turn_seconds * SECOND_MS)
    return SHORTEST_SILENCE_MS if clock else UNTIMED_SILENCE_MS


def set_to(clocks: Clocks, seat: int, left_ms: int) -> Clocks:
    return (*clocks[:seat], left_ms, *clocks[seat + 1 :])
