"""A table: its seats and chat, and its game once play has begun."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from game_svc.model.clock import DAY, HOUR, SECOND
from game_svc.model.player import Player
from letterhall.rules import Bank, Game, Json, Moved, Options, RuleSet
from letterhall.story import Standing, seat_names

CHAT_LINES = 50
# Whoever joins a table with a quick clock expects to find its host there.
QUICK_TABLE_LIFETIME_MS = 1 * HOUR
LISTED_TABLE_LIFETIME_MS = 1 * DAY
TABLE_LIFETIME_MS = 7 * DAY


class Kind(StrEnum):
    OPEN = "open"
    PERSON = "person"
    COMPUTER = "computer"
    LOCAL = "local"  # Played on the host's device.


class Notice(StrEnum):
    WORDS_CHANGED = "words_changed"
    COMPUTER_UNREACHABLE = "computer_unreachable"
    WORDS_MISSING = "words_missing"  # Only shown. Format 1 could not read it if it were stored.


class WhyClosed(StrEnum):
    EXPIRED = "expired"
    DESERTED = "deserted"
    BY_ADMIN = "by_admin"
    # These two are for a rematch.
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    # These are for a tournament's game.
    FORFEITED = "forfeited"
    NO_SHOW = "no_show"
    CALLED_OFF = "called_off"


class Closure(NamedTuple):
    why: WhyClosed
    # Of the player who declined, withdrew or forfeited.
    seat: int | None = None


class RematchState(StrEnum):
    OFFERED = "offered"
    DECLINED = "declined"
    BEGUN = "begun"


class Rematch(NamedTuple):
    """What a finished game shows of its rematch."""

    state: RematchState
    # Who asked, or else who declined.
    player_id: str
    listed: bool


class PoolPlace(NamedTuple):
    """No two tables have the same, so of two that are made at once for one pool, one is stored."""

    pool: str
    number: int


class Fixture(NamedTuple):
    """A table's place in a tournament. Such a table has no host, and its seats never change."""

    tournament_id: str
    name: str
    round: int
    # Whoever has not pressed Start by then forfeits.
    start_by_ms: int


class Work(StrEnum):
    COMPUTER = "computer_turn"
    DEADLINE = "deadline"
    EXPIRY = "expiry"


class Due(NamedTuple):
    work: Work
    at_ms: int


@dataclass(frozen=True, slots=True)
class Seat:
    kind: Kind = Kind.OPEN
    # Who sits here or, in an open seat, who is invited to.
    player: Player | None = None
    level: str | None = None
    host: bool = False
    ready: bool = False
    rating: int | None = None
    rating_change: int | None = None
    local_name: str | None = None
    # The level is "matched" until the deal, and from then on the step that was picked.
    matched: bool = False

    @property
    def person(self) -> Player | None:
        return self.player if self.kind is Kind.PERSON else None


@dataclass(frozen=True, slots=True)
class ChatLine:
    version: int
    player: Player
    text: str
    sent_at_ms: int


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    rules: RuleSet
    options: Options
    seats: tuple[Seat, ...]
    created_at_ms: int
    updated_at_ms: int
    version: int = 0
    # False for a rematch, whose seats are already in playing order.
    draws_lots: bool = True
    game: Game | None = None
    words_hash: str = ""
    # It expired, or everyone left, before play began.
    closed: bool = False
    # The first release did not note why.
    closure: Closure | None = None
    rematch_id: str | None = None
    # Not stored here: it is read from the table that `rematch_id` names.
    rematch: Rematch | None = None
    rematch_of: str | None = None
    pool_place: PoolPlace | None = None
    fixture: Fixture | None = None
    notices: frozenset[Notice] = frozenset()
    # With `COMPUTER_UNREACHABLE`: the AI service does answer, but is preparing the word list.
    computer_is_preparing: bool = False
    chat: tuple[ChatLine, ...] = ()
    # By player, the last line from before they sat down.
    chat_hidden_to: Mapping[str, int] = field(default_factory=dict)
    # By player, the last line that they have read. One who is not here has read them all.
    chat_read_to: Mapping[str, int] = field(default_factory=dict)

    @property
    def status(self) -> str:
        if self.game:
            return self.game.status
        return "abandoned" if self.closed else "waiting"

    @property
    def is_over(self) -> bool:
        return self.closed or bool(self.game and self.game.result)

    @property
    def standing(self) -> Json | None:
        """What a list of games shows of this one. It is stored, so that a list replays none."""
        if (game := self.game) is None:
            return None
        return Standing.stored(game) | {"deadline_at_ms": game.deadline_at_ms}

    @property
    def names(self) -> tuple[str, ...]:
        """What the story calls each seat."""
        return seat_names(
            *((s.person.name if s.person else s.local_name, s.level) for s in self.seats)
        )

    @property
    def player_ids(self) -> set[str]:
        """Those seated and those invited."""
        return {seat.player.id for seat in self.seats if seat.player}

    @property
    def people(self) -> list[Player]:
        """Those seated."""
        return [seat.person for seat in self.seats if seat.person]

    @property
    def rated_places(self) -> dict[str, int]:
        """Each player's place, in a rated game that has ended after everyone has had a turn."""
        game = self.game
        if not (self.options.rated and game and game.result and game.result.places):
            return {}
        # An opener whose word was taken over has had a turn, though it no longer counts.
        movers = {entry.seat for entry in game.history if isinstance(entry, Moved)}
        if not all(tally.turns or seat in movers for seat, tally in enumerate(game.flow.tallies)):
            return {}
        ranked = zip(self.seats, game.result.places, strict=True)
        return {seat.player.id: place for seat, place in ranked if seat.player}

    @property
    def closed_by(self) -> Player | None:
        seat = self.closure.seat if self.closure else None
        return None if seat is None else self.seats[seat].person

    def as_rematch(self, *, begun: bool = False) -> Rematch | None:
        """What the game before shows of this table. Nothing, if the offer lapsed."""
        listed = self.options.listed
        if self.closed:
            declined = self.closure and self.closure.why is WhyClosed.DECLINED and self.closed_by
            return Rematch(RematchState.DECLINED, declined.id, listed) if declined else None
        seated = (seat for seat in self.seats if seat.person)
        asker = max(seated, key=lambda seat: (seat.ready, seat.host)).person
        assert asker is not None
        return Rematch(RematchState.BEGUN if begun else RematchState.OFFERED, asker.id, listed)

    def seat_of(self, player_id: str | None) -> int | None:
        """The player's own seat."""
        for number, seat in enumerate(self.seats):
            if seat.kind is Kind.PERSON and seat.player and seat.player.id == player_id:
                return number
        return None

    def seats_of(self, player_id: str | None) -> tuple[int, ...]:
        """Every seat that the player plays."""
        own = self.seat_of(player_id)
        if own is None:
            return ()
        shares_device = self.seats[own].host
        return tuple(
            number
            for number, seat in enumerate(self.seats)
            if number == own or (shares_device and seat.kind is Kind.LOCAL)
        )

    def invitation_of(self, player_id: str | None) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.kind is Kind.OPEN and seat.player and seat.player.id == player_id:
                return number
        return None

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    @property
    def computer_judges(self) -> list[int]:
        """The computers that have yet to accept or challenge the last move."""
        challenge = self.game.open_challenge if self.game else None
        return [s for s in challenge.undecided if self.seats[s].level] if challenge else []

    @property
    def due(self) -> Due | None:
        """The next thing that must happen even if no player acts."""
        game = self.game
        if game is None:
            expiry = Due(Work.EXPIRY, self.updated_at_ms + self._lifetime_ms)
            return None if self.fixture else expiry  # A tournament sees to its own tables.
        since = min(game.events[-1].at_ms, self.updated_at_ms)
        if self.computer_judges:
            return Due(Work.COMPUTER, since)
        if game.to_move is not None and self.seats[game.to_move].level:
            held_until = game.open_challenge.held_until_ms if game.open_challenge else None
            return Due(Work.COMPUTER, held_until or since)
        return None if game.due_at_ms is None else Due(Work.DEADLINE, game.due_at_ms)

    @property
    def _lifetime_ms(self) -> int:
        """How long after its last change a waiting table closes, or a closed one is deleted."""
        if self.closed or not self.options.listed:
            return TABLE_LIFETIME_MS
        if clock := self.options.clock:
            seconds = clock.bank_seconds if isinstance(clock, Bank) else clock.turn_seconds
            if seconds * SECOND <= QUICK_TABLE_LIFETIME_MS:
                return QUICK_TABLE_LIFETIME_MS
        return LISTED_TABLE_LIFETIME_MS


def local_name(seat: Seat, number: int) -> str:
    """The first release stored no names, and called a local seat by its number."""
    return seat.local_name or f"Player {number + 1}"


def awaited_seats(game: Game) -> tuple[int, ...]:
    """Who must act before the game can go on."""
    if game.to_move is not None:
        return (game.to_move,)
    return game.open_challenge.undecided if game.open_challenge else ()
