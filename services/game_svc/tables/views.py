"""A table as one viewer may see it: what the rules show of its game, plus names and chat."""

from typing import NamedTuple

from game_svc.model import chat
from game_svc.model.clock import DAY, Clock
from game_svc.model.player import Session
from game_svc.model.table import Fixture, Kind, RematchState, Seat, Table, awaited_seats, local_name
from game_svc.tables.notices import notices_of
from game_svc.tables.uptime import Uptime
from letterhall import story, wire
from letterhall.rules import Game, Json, secrets_of, table_view, view
from letterhall.v1.view_pb2 import GameView

ABSENCE_MS = 14 * DAY


class Snapshot(NamedTuple):
    """A table as it is shown at one moment. Every view of it follows from this and the viewer."""

    table: Table
    now: int


class Views:
    def __init__(self, uptime: Uptime, clock: Clock) -> None:
        self._uptime = uptime
        self._clock = clock

    def snapshot(self, table: Table) -> Snapshot:
        """Clocks show an outage as given back, even before the game's next change stores that."""
        now = self._clock()
        return Snapshot(self._uptime.as_shown(table, now), now)

    def of(self, table: Table, session: Session | None) -> GameView:
        return whole_view(self.snapshot(table), session)


def whole_view(snapshot: Snapshot, session: Session | None) -> GameView:
    fields = shared_fields(snapshot) | own_fields(snapshot, session)
    for turn, secrets in fields.pop("secrets", {}).items():
        fields["history"][turn] |= secrets
    return wire.view_message(fields)


def shared_fields(snapshot: Snapshot, since: int = 0) -> Json:
    """What is the same for every viewer, with the history from turn `since` on."""
    table, now = snapshot
    if table.game:
        fields = view(table.game, None, now, history_from=since)
    else:
        fields = table_view(table.rules, table.options)
        fields |= {"status": table.status, "now_ms": now, "seats": [{} for _ in table.seats]}
    for number, (shown, seat) in enumerate(zip(fields["seats"], table.seats, strict=True)):
        shown |= seat_fields(seat, number) | {"host": seat.host}
    if table.fixture:
        fields["tournament"] = fixture_fields(table.fixture)
    is_rematch = table.rematch_of is not None
    return fields | {"id": table.id, "version": table.version, "is_rematch": is_rematch}


def own_fields(snapshot: Snapshot, session: Session | None, since: int = 0) -> Json:
    """What depends on the viewer or their language, with the story from turn `since` on.

    `secrets` has what they alone see of the history's entries, by turn.
    """
    table, now = snapshot
    own, rematch = table.seats_of(session.player.id) if session else (), table.rematch
    is_open_to_all = rematch and rematch.listed and rematch.state is RematchState.BEGUN
    fields: Json = {
        "notices": notices_of(table),
        "rematch_id": table.rematch_id if own or is_open_to_all else None,
        "rematch_of": table.rematch_of if own else None,
    }
    if session and own:
        fields |= _players_fields(table, own, session, now)
    if table.game:
        secret, entries = secrets_of(table.game, fields["you"]) if own else ({}, {})
        told = _story(table.game, story.Viewer(table.names, own), since)
        fields |= secret | told | {"secrets": entries}
    return fields


def _players_fields(table: Table, own: tuple[int, ...], session: Session, now: int) -> Json:
    rematch, player_id = table.rematch, session.player.id
    return {
        "you": seat_in_front(table, own),
        "your_seats": list(own),
        "can_hint": can_hint(table, own),
        "can_claim": can_claim(table, own, now),
        "rematch": rematch
        and {"state": rematch.state.value, "seat": table.seat_of(rematch.player_id) or 0},
        "chat_read": chat.read_to(table, player_id),
        "chat": [
            {
                "id": line.version,
                "player_id": line.player.id,
                "name": line.player.name,
                "registered": line.player.registered,
                "text": line.text,
                "sent_at_ms": line.sent_at_ms,
            }
            for line in chat.lines_for(table, player_id, session.muted)
        ],
    }


def _story(game: Game, viewer: story.Viewer, since: int) -> Json:
    return {
        "story": [line._asdict() for line in story.tell(game, viewer, since)],
        "headline": story.headline(story.Standing.of(game), viewer),
        "pass_warning": story.pass_warning(game, viewer),
    }


def seat_fields(seat: Seat, number: int) -> Json:
    """What a view and a summary both say of a seat."""
    ready = seat.ready or seat.kind in (Kind.COMPUTER, Kind.LOCAL)
    fields: Json = {"kind": seat.kind.value, "ready": ready}
    if person := seat.person:
        rated = {"rating": seat.rating, "rating_change": seat.rating_change}
        marks = {"registered": person.registered, "bot": person.bot}
        return fields | rated | marks | {"name": person.name, "player_id": person.id}
    if seat.player:
        return fields | {"invited": seat.player.name, "invited_id": seat.player.id}
    if seat.level:
        return fields | {
            "name": f"Computer ({seat.level})",
            "level": seat.level,
            "matched": seat.matched,
        }
    return fields | {"name": local_name(seat, number)} if seat.kind is Kind.LOCAL else fields


def fixture_fields(fixture: Fixture) -> Json:
    tournament_id, name, number, start_by_ms = fixture
    return {"id": tournament_id, "name": name, "round": number, "start_by_ms": start_by_ms}


def seat_in_front(table: Table, own: tuple[int, ...]) -> int:
    """Of the seats on one device: the one that is awaited, or else the first still playing."""
    if len(own) > 1 and table.game:
        in_order = (*awaited_seats(table.game), *table.game.active)
        return next((seat for seat in in_order if seat in own), own[0])
    return own[0]


def can_hint(table: Table, own: tuple[int, ...]) -> bool:
    """Only on the player's turn, where every opponent is the computer, and in no tournament."""
    game = None if table.fixture else table.game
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
