"""A table as one viewer may see it: what the rules show of its game, plus names and chat."""

from typing import NamedTuple

from cachetools import LRUCache

from game_svc.model import chat
from game_svc.model.clock import DAY, Clock
from game_svc.model.player import Session
from game_svc.model.table import Kind, RematchState, Seat, Table, awaited_seats, local_name
from game_svc.tables.notices import notices_of
from game_svc.tables.uptime import Uptime
from letterhall import story, wire
from letterhall.rules import Game, Json, secrets_of, table_view, view
from letterhall.v1.view_pb2 import GameView, HistoryEntry

ABSENCE_MS = 14 * DAY
# For so long, a view's clocks are right enough to be sent again.
FRESH_MS = 20
LATEST_KEPT = 64


class _History(NamedTuple):
    """A game's history up to `last`, as a serialised view that holds nothing else."""

    turns: int = 0
    last: object = None
    withdrawn: frozenset[int] = frozenset()
    serialised: bytes = b""

    def leads_to(self, game: Game) -> bool:
        is_prefix = 0 < self.turns <= game.turn and game.history[self.turns - 1] is self.last
        return is_prefix and self.withdrawn == game.withdrawn


class _Public(NamedTuple):
    table: Table
    made_at_ms: int
    serialised: bytes


class Views:
    """Each view is a watcher's, to which a player's own secrets are then added.

    A move's reply and its live updates share one watcher's view, and that renders only the new
    entries of the history. Two serialised messages, joined, read as one with both their lists.
    """

    def __init__(self, uptime: Uptime, clock: Clock, capacity: int) -> None:
        self._uptime = uptime
        self._clock = clock
        self._histories: LRUCache[str, _History] = LRUCache(capacity)
        self._latest: LRUCache[str, _Public] = LRUCache(LATEST_KEPT)

    def of(self, table: Table, session: Session | None) -> GameView:
        """Clocks show an outage as given back, even before the game's next change stores that."""
        now = self._clock()
        table = self._uptime.as_shown(table, now)
        public = self._latest.get(table.id)
        if not (public and public.table is table and 0 <= now - public.made_at_ms <= FRESH_MS):
            public = self._latest[table.id] = _Public(table, now, self._public(table, now))
        shown = GameView.FromString(public.serialised)
        own = table.seats_of(session.player.id) if session else ()
        if session and own:
            _add_own(shown, table, own, session, now)
        if table.game:
            _add_story(shown, table.game, story.Viewer(table.names, own))
        return shown

    def _public(self, table: Table, now: int) -> bytes:
        if (game := table.game) is None:
            fields = table_view(table.rules, table.options)
            fields |= {"status": table.status, "now_ms": now, "seats": [{} for _ in table.seats]}
            return _with_table(fields, table).SerializeToString()

        known = self._histories.get(table.id)
        known = known if known and known.leads_to(game) else _History()
        fields = view(game, None, now, history_from=known.turns)
        history = known.serialised + GameView(history=fields.pop("history")).SerializeToString()
        if game.history:
            self._histories[table.id] = _History(
                game.turn, game.history[-1], game.withdrawn, history
            )
        return history + _with_table(fields, table).SerializeToString()


def _with_table(shown: Json, table: Table) -> GameView:
    """What the rules show of a game, with what only its table knows."""
    for number, (fields, seat) in enumerate(zip(shown["seats"], table.seats, strict=True)):
        fields |= seat_fields(seat, number)
        fields["host"] = seat.host
    notices, rematch = notices_of(table), table.rematch
    is_open_to_all = rematch and rematch.listed and rematch.state is RematchState.BEGUN
    shown |= {
        "id": table.id,
        "version": table.version,
        "is_rematch": table.rematch_of is not None,
        "rematch_id": table.rematch_id if is_open_to_all else None,
        "notices": notices,
        "notice_sentences": [wire.sentence_message(notice) for notice in notices],
    }
    return wire.view_message(shown)


def _add_own(
    shown: GameView, table: Table, own: tuple[int, ...], session: Session, now: int
) -> None:
    shown.you = seat_in_front(table, own)
    shown.your_seats.extend(own)
    shown.can_hint, shown.can_claim = can_hint(table, own), can_claim(table, own, now)
    if table.game:
        fields, entries = secrets_of(table.game, shown.you)
        shown.MergeFrom(GameView(**fields))
        for turn, entry in entries.items():
            shown.history[turn].MergeFrom(HistoryEntry(**entry))
    if table.rematch_id:
        shown.rematch_id = table.rematch_id
    if table.rematch:
        shown.rematch.state = table.rematch.state.value
        shown.rematch.seat = table.seat_of(table.rematch.player_id) or 0
    shown.chat_read = chat.read_to(table, session.player.id)
    for line in chat.lines_for(table, session.player.id, session.muted):
        shown.chat.add(
            id=line.version,
            player_id=line.player.id,
            name=line.player.name,
            registered=line.player.registered,
            text=line.text,
            sent_at_ms=line.sent_at_ms,
        )


def _add_story(shown: GameView, game: Game, viewer: story.Viewer) -> None:
    for turn, kind, seat, text in story.tell(game, viewer):
        shown.story.add(turn=turn, kind=kind, seat=seat, text=wire.sentence_message(text))
    shown.headline.CopyFrom(wire.sentence_message(story.headline(story.Standing.of(game), viewer)))
    if warning := story.pass_warning(game, viewer):
        shown.pass_warning.CopyFrom(wire.sentence_message(warning))


def seat_fields(seat: Seat, number: int) -> Json:
    """What a view and a summary both say of a seat."""
    ready = seat.ready or seat.kind in (Kind.COMPUTER, Kind.LOCAL)
    fields: Json = {"kind": seat.kind.value, "ready": ready}
    if person := seat.person:
        rated = {"rating": seat.rating, "rating_change": seat.rating_change}
        marks = {"registered": person.registered, "bot": person.bot}
        return fields | rated | marks | {"name": person.name, "player_id": person.id}
    if seat.player:
        return fields | {"invited": seat.player.name}
    if seat.level:
        return fields | {"name": f"Computer ({seat.level})", "level": seat.level}
    return fields | {"name": local_name(seat, number)} if seat.kind is Kind.LOCAL else fields


def seat_in_front(table: Table, own: tuple[int, ...]) -> int:
    """Of the seats on one device: the one that is awaited, or else the first still playing."""
    if len(own) > 1 and table.game:
        in_order = (*awaited_seats(table.game), *table.game.active)
        return next((seat for seat in in_order if seat in own), own[0])
    return own[0]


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
