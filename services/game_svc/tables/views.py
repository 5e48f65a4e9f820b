"""A table as one viewer may see it: what the rules show of its game, plus names and chat."""

from dataclasses import replace

from game_svc.clock import DAY, Clock
from game_svc.players.player import Session
from game_svc.tables.table import Kind, Notice, Seat, Table, awaited_seats
from game_svc.uptime import Uptime
from letterhall import wire
from letterhall.rules import Game, Json, table_view, view
from letterhall.v1.view_pb2 import GameView

ABSENCE_MS = 14 * DAY

NOTICES = {
    Notice.WORDS_CHANGED: "The word list that this game began with is gone, so it now uses the "
    "current version.",
    Notice.COMPUTER_UNREACHABLE: "The computer cannot be reached. It will move as soon as it is "
    "back.",
}
CLOSED = "This table closed before play began."


class Views:
    def __init__(self, uptime: Uptime, clock: Clock) -> None:
        self._uptime = uptime
        self._clock = clock

    def of(self, table: Table, session: Session | None) -> GameView:
        """Clocks show an outage as given back, even before the game's next change stores that."""
        now = self._clock()
        if table.game and (game := self._uptime.credit(table.game, now)) is not table.game:
            table = replace(table, game=game)
        return _view_of(table, session, now)


def _view_of(table: Table, session: Session | None, now: int) -> GameView:
    player_id = session.player.id if session else None
    muted = session.muted if session else ()
    own = table.seats_of(player_id)
    you = seat_in_front(table, own)
    if table.game:
        shown = view(table.game, you, now)
    else:
        shown = table_view(table.rules, table.options)
        shown |= {"status": table.status, "you": you, "now_ms": now}
        shown["seats"] = [{} for _ in table.seats]

    for number, (fields, seat) in enumerate(zip(shown["seats"], table.seats, strict=True)):
        fields |= seat_fields(seat, number)
        fields["host"], fields["ready"] = (
            seat.host,
            seat.ready or seat.kind in (Kind.COMPUTER, Kind.LOCAL),
        )
        if seat.person:
            fields["registered"], fields["bot"] = seat.person.registered, seat.person.bot
        elif seat.player:
            fields["invited"] = seat.player.name
    shown |= {
        "id": table.id,
        "version": table.version,
        "your_seats": own,
        "rematch_id": table.rematch_id,
        "notices": [CLOSED] if table.closed else [NOTICES[n] for n in sorted(table.notices)],
        "can_hint": can_hint(table, own),
        "can_claim": can_claim(table, own, now),
        "chat": [
            {
                "id": line.version,
                "player_id": line.player.id,
                "name": line.player.name,
                "text": line.text,
                "sent_at_ms": line.sent_at_ms,
            }
            for line in (table.chat if own else ())
            if line.player.id not in muted
        ],
    }
    return wire.view_message(shown)


def view_for_computer(game_id: str, game: Game, seat: int, now: int) -> GameView:
    """All that the AI service is told: what a person in that seat would see of the game."""
    return wire.view_message(view(game, seat, now) | {"id": game_id})


def seat_fields(seat: Seat, number: int) -> Json:
    """What a view and a summary both say of a seat."""
    fields: Json = {"kind": seat.kind.value}
    if person := seat.person:
        rated = {"rating": seat.rating, "rating_change": seat.rating_change}
        return fields | rated | {"name": person.name, "player_id": person.id}
    if seat.level:
        return fields | {"name": f"Computer ({seat.level})", "level": seat.level}
    return fields | {"name": f"Player {number + 1}"} if seat.kind is Kind.LOCAL else fields


def seat_in_front(table: Table, own: tuple[int, ...]) -> int | None:
    """Of the seats on one device: the one that is awaited, or else the first still playing."""
    if len(own) > 1 and table.game:
        in_order = (*awaited_seats(table.game), *table.game.active)
        return next((seat for seat in in_order if seat in own), own[0])
    return own[0] if own else None


def can_hint(table: Table, own: tuple[int, ...]) -> bool:
    """Only on the player's turn, where every opponent is the computer."""
    game = table.game
    return bool(game and game.to_move in own and sum(game.people) == 1 and not game.options.rated)


def can_claim(table: Table, own: tuple[int, ...], now: int) -> bool:
    game = table.game
    return bool(
        game
        and game.to_move is not None
        and now - game.events[-1].at_ms >= ABSENCE_MS
        and game.options.clock is None
        and game.people[game.to_move]
        and game.to_move not in own
        and any(seat in game.active for seat in own)
    )
