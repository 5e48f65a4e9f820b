"""Who sits where before play begins. Each function gives the next table, or refuses."""

from collections.abc import Sequence
from dataclasses import replace

from game_svc.model.errors import bad_request, forbidden
from game_svc.model.player import Player
from game_svc.model.table import Kind, Seat, Table
from letterhall.levels import Level
from letterhall.rules import LETTERPRESS, Options, RuleSet, check_seats
from letterhall.runtime.errors import ServiceError
from letterhall.sentences import say


def new_table(
    game_id: str, rules: RuleSet, options: Options, host: Player, opponents: Sequence[str], now: int
) -> Table:
    check_seats(rules, 1 + len(opponents))
    seats = (Seat(Kind.PERSON, host, host=True), *map(_seat_for, opponents))
    return _checked(Table(game_id, rules, options, seats, now, now))


def rematch_of(table: Table, game_id: str, asker: Player, gone: set[str], now: int) -> Table:
    """The same players and options, with the second seat to move first."""
    # Seats that share a device stay with the host, who has it.
    keeps_host = any(seat.kind is Kind.LOCAL for seat in table.seats) and not any(
        seat.host and seat.player and seat.player.id in gone for seat in table.seats
    )

    def afresh(seat: Seat) -> Seat:
        if seat.player is None:
            return seat
        if seat.player.id in gone:
            return Seat()
        is_host = seat.host if keeps_host else seat.player.id == asker.id
        return Seat(Kind.PERSON, seat.player, host=is_host)

    seats = tuple(map(afresh, (*table.seats[1:], table.seats[0])))
    return Table(game_id, table.rules, table.options, seats, now, now, draws_lots=False)


def join(table: Table, player: Player) -> Table:
    if table.seat_of(player.id) is not None:
        return table
    if table.closed:
        raise _closed()
    number = table.invitation_of(player.id)
    number = _free_seat(table) if number is None else number
    return _checked(table.with_seat(number, Seat(Kind.PERSON, player)))


def invite(table: Table, inviter: Player, invitee: Player) -> Table:
    _own_seat(_waiting(table), inviter)
    if invitee.id in table.player_ids:
        return table
    return table.with_seat(_free_seat(table), Seat(Kind.OPEN, invitee))


def press_start(table: Table, player: Player) -> Table:
    number = _own_seat(table, player)
    if table.closed:
        raise _closed()
    seat = table.seats[number]
    return table if seat.ready else table.with_seat(number, replace(seat, ready=True))


def is_ready(table: Table) -> bool:
    return table.status == "waiting" and all(
        seat.ready if seat.kind is Kind.PERSON else seat.kind is not Kind.OPEN
        for seat in table.seats
    )


def leave(table: Table, player: Player) -> Table:
    """Give up a seat or an invitation. The next person is host; with none, the table closes."""
    if table.closed or player.id not in table.player_ids:
        return table
    was_host = any(table.seats[number].host for number in _waiting(table).seats_of(player.id))
    freed = {*table.seats_of(player.id), table.invitation_of(player.id)}
    seats = tuple(Seat() if n in freed else seat for n, seat in enumerate(table.seats))
    table = replace(table, seats=seats)
    heir = next((n for n, seat in enumerate(seats) if seat.person), None)
    if heir is None:
        return close(table)
    return table.with_seat(heir, replace(seats[heir], host=True)) if was_host else table


def close(table: Table) -> Table:
    return replace(table, closed=True)


def set_options(table: Table, host: Player, options: Options) -> Table:
    _check_host(table, host)
    if options == table.options:
        return table
    return _checked(_not_ready(replace(table, options=options)))


def set_seat(table: Table, host: Player, number: int, opponent: str) -> Table:
    """`opponent` is as for a new table, or `none` to take the seat away."""
    _check_host(table, host)
    if not 0 <= number <= len(table.seats) - (opponent == "none"):
        raise bad_request(say("This table has no such seat."))
    if number == table.seat_of(host.id):
        raise bad_request(say("That is your own seat. To give it up, leave the table."))
    placed = () if opponent == "none" else (_seat_for(opponent),)
    seats = (*table.seats[:number], *placed, *table.seats[number + 1 :])
    if seats == table.seats:
        return table
    check_seats(table.rules, len(seats))
    return _checked(_not_ready(replace(table, seats=seats)))


def _seat_for(opponent: str) -> Seat:
    if opponent in tuple(Level):
        return Seat(Kind.COMPUTER, level=opponent)
    if opponent in (Kind.OPEN, Kind.LOCAL):
        return Seat(Kind(opponent))
    raise bad_request(
        say("An opponent must be open, local or a level: {levels}.", levels=", ".join(Level))
    )


def _checked(table: Table) -> Table:
    kinds = {seat.kind for seat in table.seats}
    if Kind.LOCAL in kinds and table.rules is not LETTERPRESS:
        raise bad_request(
            say("Only Letterpress, which hides nothing, can be played on one device.")
        )
    if table.options.rated:
        if kinds & {Kind.COMPUTER, Kind.LOCAL}:
            raise bad_request(say("A rated table cannot seat the computer or share a device."))
        if any(seat.person and not seat.person.registered for seat in table.seats):
            raise forbidden(say("A rated table seats only registered players."))
    return table


def _not_ready(table: Table) -> Table:
    return replace(table, seats=tuple(replace(seat, ready=False) for seat in table.seats))


def _free_seat(table: Table) -> int:
    for number, seat in enumerate(table.seats):
        if seat.kind is Kind.OPEN and seat.player is None:
            return number
    raise ServiceError("table_full", say("This table has no free seat."))


def _own_seat(table: Table, player: Player) -> int:
    if (number := table.seat_of(player.id)) is None:
        raise forbidden(say("You have no seat at this table."))
    return number


def _check_host(table: Table, player: Player) -> None:
    if not table.seats[_own_seat(_waiting(table), player)].host:
        raise forbidden(say("Only the host can change the table."))


def _waiting(table: Table) -> Table:
    if table.closed:
        raise _closed()
    if table.is_over:
        raise ServiceError("game_over", say("This game is over."))
    if table.game:
        raise forbidden(say("Play has begun, so the table can no longer change."))
    return table


def _closed() -> ServiceError:
    return ServiceError("game_over", say("This table has closed."))
