"""Who sits where before play begins. Each function gives the next table, or refuses."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, zip_longest
from typing import NamedTuple

from game_svc.model import chat, text
from game_svc.model.errors import bad_request, forbidden
from game_svc.model.player import Player
from game_svc.model.table import Closure, Kind, Seat, Table, WhyClosed, local_name
from letterhall.levels import Level
from letterhall.matching import MATCHED
from letterhall.rules import Options, RuleSet, check_seats
from letterhall.runtime.errors import ServiceError
from letterhall.sentences import say

_LEVELS = (MATCHED, *Level)


class SeatChoice(NamedTuple):
    number: int
    # As for a new table, or `none` to take the seat away.
    opponent: str
    name: str | None = None
    # Whom the host saw there, if they say.
    occupant: str | None = None


def new_table(
    game_id: str, rules: RuleSet, options: Options, host: Player, opponents: Sequence[str], now: int
) -> Table:
    check_seats(rules, 1 + len(opponents))
    seats = (Seat(Kind.PERSON, host, host=True), *map(_seat_for, opponents))
    return _checked(Table(game_id, rules, options, seats, now, now))


def name_locals(table: Table, names: Sequence[str] = ()) -> Table:
    """Give the local seats these names, in order. A name stays with its player from then on."""
    local = [number for number, seat in enumerate(table.seats) if seat.kind is Kind.LOCAL]
    if len(names) > len(local):
        raise bad_request(say("`names` has more names than there are local seats."))
    for number, given in zip_longest(local, names):
        seat = table.seats[number]
        name = text.name(given) if given else seat.local_name or _spare_name(table, number)
        table = table.with_seat(number, replace(seat, local_name=name))
    return table


def rematch_of(table: Table, game_id: str, asker: Player, now: int) -> Table:
    """The same players and options, with the second seat to move first."""
    # Seats that share a device stay with the host, who has it.
    keeps_host = any(seat.kind is Kind.LOCAL for seat in table.seats)

    def afresh(seat: Seat) -> Seat:
        if seat.player is None:
            return _seat_for(MATCHED) if seat.matched else seat
        asks = seat.player.id == asker.id
        return Seat(Kind.PERSON, seat.player, host=seat.host if keeps_host else asks, ready=asks)

    first, *others = map(afresh, name_locals(table).seats)
    rematch = Table(game_id, table.rules, table.options, (*others, first), now, now)
    return replace(rematch, draws_lots=False, rematch_of=table.id)


def join(table: Table, player: Player) -> Table:
    if table.seat_of(player.id) is not None:
        return table
    if table.closed:
        raise _closed()
    number = table.invitation_of(player.id)
    if number is None:
        open_seats = [seat for seat in table.seats if seat.kind is Kind.OPEN]
        if open_seats and all(seat.player for seat in open_seats):
            raise ServiceError(
                "table_full",
                say("The seat is kept for an invited player. If that is you, sign in to take it."),
            )
        number = _free_seat(table)
    table = chat.hide_earlier(table, player.id)
    return _checked(table.with_seat(number, Seat(Kind.PERSON, player)))


def invite(table: Table, inviter: Player, invitee: Player) -> Table:
    _own_seat(_waiting(table), inviter)
    if invitee.id == inviter.id:
        raise bad_request(say("You cannot invite yourself."))
    if invitee.id in table.player_ids:
        return table
    return _checked(table.with_seat(_free_seat(table), Seat(Kind.OPEN, invitee)))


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


def leave(table: Table, player_id: str) -> Table:
    """Give up a seat or an invitation. The next person is host; with none, the table closes."""
    if table.closed or player_id not in table.player_ids:
        return table
    own = _waiting(table).seat_of(player_id)
    if table.fixture:
        return close(table, WhyClosed.FORFEITED, own)
    if table.rematch_of:
        offer = table.as_rematch()
        asked = offer and offer.player_id == player_id
        return close(table, WhyClosed.WITHDRAWN if asked else WhyClosed.DECLINED, own)
    was_host = own is not None and table.seats[own].host
    freed = {*table.seats_of(player_id), table.invitation_of(player_id)}
    seats = tuple(Seat() if n in freed else seat for n, seat in enumerate(table.seats))
    table = replace(table, seats=seats)
    heir = next((n for n, seat in enumerate(seats) if seat.person), None)
    if heir is None:
        return close(table, WhyClosed.DESERTED)
    return table.with_seat(heir, replace(seats[heir], host=True)) if was_host else table


def part(table: Table, blocker_id: str, blocked_id: str) -> Table:
    """One of the two goes: whoever is only invited, or else the blocker unless they are host."""
    if (
        table.fixture
        or table.status != "waiting"
        or not {blocker_id, blocked_id} <= table.player_ids
    ):
        return table
    own = table.seat_of(blocker_id)
    blocker_stays = own is not None and (table.seats[own].host or table.seat_of(blocked_id) is None)
    return leave(table, blocked_id if blocker_stays and not table.rematch_of else blocker_id)


def close(table: Table, why: WhyClosed = WhyClosed.EXPIRED, seat: int | None = None) -> Table:
    return replace(table, closed=True, closure=Closure(why, seat))


def set_options(table: Table, host: Player, options: Options) -> Table:
    _check_host(table, host)
    if options == table.options:
        return table
    return _checked(_not_ready(replace(table, options=options)))


def set_seat(table: Table, host: Player, choice: SeatChoice) -> Table:
    _check_host(table, host)
    number, removes = choice.number, choice.opponent == "none"
    was = table.seats[number] if 0 <= number < len(table.seats) else None
    if choice.occupant is not None and choice.occupant not in _occupant_of(was):
        raise ServiceError("seat_changed", say("That seat has just changed. Look again."))
    if not 0 <= number <= len(table.seats) - removes:
        raise bad_request(say("This table has no such seat."))
    if number == table.seat_of(host.id):
        raise bad_request(say("That is your own seat. To give it up, leave the table."))
    seat = None if removes else _chosen_seat(table, choice, was)
    if seat == was:
        return table
    if table.rematch_of and not (seat and was and seat.kind is was.kind):
        raise forbidden(say("A rematch is for the same players. Make a new table to change them."))
    seats = (*table.seats[:number], *([seat] if seat else []), *table.seats[number + 1 :])
    return _checked(_not_ready(replace(table, seats=seats)))


def _occupant_of(seat: Seat | None) -> set[str]:
    """What a host may call them. Someone who is invited also goes by their name."""
    if seat is None or seat.player is None:
        return {""}
    return {seat.player.id} if seat.person else {seat.player.id, seat.player.name}


def _chosen_seat(table: Table, choice: SeatChoice, was: Seat | None) -> Seat:
    seat = _seat_for(choice.opponent)
    if seat.kind is not Kind.LOCAL:
        return seat
    name = text.name(choice.name) if choice.name else was and was.local_name
    return replace(seat, local_name=name or _spare_name(table, choice.number))


def _spare_name(table: Table, number: int) -> str:
    taken = {seat.local_name for seat in table.seats}
    return next(name for n in count(number) if (name := local_name(Seat(), n)) not in taken)


def _seat_for(opponent: str) -> Seat:
    if opponent in _LEVELS:
        return Seat(Kind.COMPUTER, level=opponent, matched=opponent == MATCHED)
    if opponent in (Kind.OPEN, Kind.LOCAL):
        return Seat(Kind(opponent))
    raise bad_request(
        say("An opponent must be open, local or a level: {levels}.", levels=", ".join(_LEVELS))
    )


def _checked(table: Table) -> Table:
    check_seats(table.rules, len(table.seats), table.options)
    kinds = {seat.kind for seat in table.seats}
    if table.options.rated:
        if kinds & {Kind.COMPUTER, Kind.LOCAL}:
            raise bad_request(say("A rated table cannot seat the computer or share a device."))
        if any(seat.player and not seat.player.registered for seat in table.seats):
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
