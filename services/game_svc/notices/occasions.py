"""What is worth a notice. Pure functions of a table."""

from collections.abc import Iterator

from game_svc.model.clock import DAY, HOUR, MINUTE, SECOND
from game_svc.model.notices import NoticeChoices, NoticeKind, Occasion
from game_svc.model.table import Kind, Table, awaited_seats
from letterhall.rules import Bank, Departed

MAX_QUICK_CLOCK_MS = 1 * HOUR
# A warning comes when this share of the turn's time is left.
WARNING_SHARE = 4
MAX_WARNING_MS = 1 * DAY
MIN_WARNED_TURN_MS = 20 * SECOND
# A warning that quiet hours would leave less time than this comes so long before they begin.
TIME_TO_MOVE_MS = 60 * MINUTE


def has_slow_clock(table: Table) -> bool:
    if (clock := table.options.clock) is None:
        return False
    seconds = clock.bank_seconds if isinstance(clock, Bank) else clock.turn_seconds
    return seconds * SECOND > MAX_QUICK_CLOCK_MS


def awaited(table: Table) -> set[str]:
    """Who must move, judge a last move, or press Start at a full table that is no rematch."""
    if table.game:
        return {_player_at(table, seat) for seat in awaited_seats(table.game)} - {""}
    if table.closed or table.rematch_of or any(seat.kind is Kind.OPEN for seat in table.seats):
        return set()
    return _not_ready(table)


def invited(table: Table) -> set[str]:
    if table.status != "waiting":
        return set()
    if table.rematch_of:
        return _not_ready(table)
    return {seat.player.id for seat in table.seats if seat.player and not seat.person}


def occasions_of(before: Table | None, after: Table) -> Iterator[Occasion]:
    """Nobody is told of what they did themselves."""

    def each(kind: NoticeKind, player_ids: set[str]) -> Iterator[Occasion]:
        return (Occasion(after.id, player_id, kind) for player_id in sorted(player_ids))

    if after.game is None:
        yield from each(
            NoticeKind.INVITATION, invited(after) - (invited(before) if before else set())
        )
    if before is None:
        yield from each(NoticeKind.TURN, awaited(after) if after.fixture else set())
        return
    if newly := awaited(after) - awaited(before):
        if before.game is None:
            newly = {p for p in newly - invited(before) if before.seat_of(p) is not None}
        yield from each(NoticeKind.TURN, newly)
    game = after.game
    if game and game.deadline_at_ms and not (before.game and before.game.turn == game.turn):
        yield from each(NoticeKind.WARNING, awaited(after))
    if game and after.is_over and not before.is_over:
        yield from each(NoticeKind.END, _seated(after) - {_ended_by(before, after)})
    if after.chat and (line := after.chat[-1]).version == after.version:
        yield from each(NoticeKind.CHAT, _seated(after) - {line.player.id})


def warning_at_ms(table: Table, choices: NoticeChoices) -> int | None:
    """When the player to move should be warned, if at all."""
    game = table.game
    if game is None or (deadline := game.deadline_at_ms) is None:
        return None
    began = game.flow.running_from_ms
    if deadline - began < MIN_WARNED_TURN_MS:
        return None
    at_ms = deadline - min((deadline - began) // WARNING_SHARE, MAX_WARNING_MS)
    quiet = choices.quiet_around(at_ms)
    if quiet and quiet[1] > deadline - TIME_TO_MOVE_MS and quiet[0] - TIME_TO_MOVE_MS > began:
        return quiet[0] - TIME_TO_MOVE_MS
    return at_ms


def _player_at(table: Table, number: int) -> str:
    """Whoever has the device for that seat, or "" for the computer."""
    seat = table.seats[number]
    if seat.kind is Kind.LOCAL:
        seat = next((other for other in table.seats if other.host), seat)
    return seat.person.id if seat.person else ""


def _seated(table: Table) -> set[str]:
    return {person.id for person in table.people}


def _not_ready(table: Table) -> set[str]:
    return {seat.person.id for seat in table.seats if seat.person and not seat.ready}


def _ended_by(before: Table, after: Table) -> str:
    """The player whose own move or resignation ended the game, or ""."""
    if not (before.game and after.game and after.game.turn > before.game.turn):
        return ""
    last = after.game.history[-1]
    is_own_act = not isinstance(last, Departed) or last.reason == "resign"
    return _player_at(after, last.seat) if is_own_act else ""
