"""A game: the sum of its events."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from letterhall.rules import clocks
from letterhall.rules.actions import Pass, TakeOver
from letterhall.rules.crossword import CrosswordPosition
from letterhall.rules.events import (
    Began,
    Challenged,
    Departed,
    Event,
    Flow,
    Moved,
    OpenChallenge,
    Result,
    Turn,
)
from letterhall.rules.letterpress import LetterpressPosition
from letterhall.rules.options import Options
from letterhall.rules.registry import rule_set
from letterhall.rules.ruleset import Position, RuleSet
from letterhall.rules.tile_sets import TileSet


class LastMove(NamedTuple):
    """The latest move, with what taking it back would restore."""

    turn: int
    words: tuple[str, ...]
    position_before: Position
    flow_before: Flow


@dataclass(frozen=True, slots=True)
class Game:
    """It holds every rack and the bag. Show players only what `view` makes of it."""

    rules: RuleSet
    options: Options
    people: tuple[bool, ...]
    position: Position
    events: tuple[Event, ...]
    history: tuple[Turn, ...] = ()
    # Indexes into the history of the moves that were challenged off.
    withdrawn: frozenset[int] = frozenset()
    departures: tuple[Departed, ...] = ()
    last_move: LastMove | None = None

    @property
    def flow(self) -> Flow:
        return self.events[-1].flow

    @property
    def result(self) -> Result | None:
        return self.events[-1].result

    @property
    def turn(self) -> int:
        return len(self.history)

    @property
    def to_move(self) -> int | None:
        """None once the game is over, and while a final move waits to be accepted."""
        return self.flow.to_move

    @property
    def open_challenge(self) -> OpenChallenge | None:
        return self.flow.open_challenge

    @property
    def may_take_over(self) -> bool:
        """Whether the player to move may take over the first word, in place of a turn."""
        return (
            self.options.fair_start
            and self.to_move == 1
            and [tally.turns for tally in self.flow.tallies] == [1, 0]
            and isinstance(self.position, LetterpressPosition)
            and bool(self.position.first_word_tiles)
        )

    @property
    def status(self) -> str:
        if self.result is None:
            return "playing"
        return "finished" if self.result.places else "abandoned"

    @property
    def scores(self) -> tuple[int, ...]:
        return self.result.scores if self.result else self.position.scores

    @property
    def active(self) -> tuple[int, ...]:
        """The seats that have not resigned or run out of time."""
        gone = {departure.seat for departure in self.departures}
        return tuple(seat for seat in range(len(self.people)) if seat not in gone)

    @property
    def deadline_at_ms(self) -> int | None:
        """When the player to move runs out of time."""
        flow = self.flow
        if flow.to_move is None or not flow.clocks_ms:
            return None
        left_ms = flow.clocks_ms[flow.to_move] + clocks.overtime_ms(self.options.clock)
        return flow.running_from_ms + left_ms

    def clocks_at(self, now_ms: int) -> tuple[int, ...]:
        """Every seat's time, which is below zero in overtime. Empty if the game is untimed."""
        return clocks.read(self.flow, now_ms, self.options.clock)

    @property
    def due_at_ms(self) -> int | None:
        """When `expire` next has work to do."""
        if self.open_challenge and self.open_challenge.final:
            return self.open_challenge.accepted_at_ms
        return self.deadline_at_ms

    @property
    def settled_words(self) -> frozenset[str]:
        """The words of moves that stand and can no longer be challenged."""
        doubtful = self.last_move.turn if self.last_move and self.open_challenge else None
        return frozenset(
            word
            for turn, entry in enumerate(self.history)
            if isinstance(entry, Moved) and turn not in self.withdrawn and turn != doubtful
            for word in entry.outcome.words
        )

    def then(self, event: Event) -> "Game":
        """The game after an event that the rules have already decided."""
        events, fact = (*self.events, event), event.fact
        if not isinstance(fact, Turn):
            return replace(self, events=events)
        game = replace(self, events=events, history=(*self.history, fact))
        match fact:
            case Moved(move=TakeOver()):
                assert isinstance(self.position, LetterpressPosition)
                return replace(game, position=self.position.taken_over())
            case Moved(seat, move, outcome) if not isinstance(move, Pass | TakeOver):
                return replace(
                    game,
                    position=self.position.after(seat, move, outcome),
                    last_move=LastMove(self.turn, outcome.words, self.position, self.flow),
                )
            case Challenged(invalid=invalid) if invalid and self.last_move:
                return replace(
                    game,
                    position=self.last_move.position_before,
                    withdrawn=self.withdrawn | {self.last_move.turn},
                )
            case Challenged(bonus=bonus) if bonus and self.last_move:
                assert isinstance(self.position, CrosswordPosition)
                mover = self.history[self.last_move.turn].seat
                return replace(game, position=self.position.credited(mover, bonus))
            case Departed():
                return replace(game, departures=(*self.departures, fact))
        return game


def replay(events: Iterable[Event], rules: RuleSet | None = None) -> Game:
    """Rebuild a game from its events. Give `rules` only for a rule set of your own."""
    first, *later = events
    began = first.fact
    if not isinstance(began, Began):
        raise ValueError("a game's events must start with its beginning")
    rules = rules or rule_set(began.rules)
    if tiles := began.deal.get("tile_set"):
        rules = rules.with_tiles(TileSet.from_json(tiles))
    position = rules.position(began.options, began.deal)
    game = Game(rules, began.options, began.people, position, (first,))
    for event in later:
        game = game.then(event)
    return game


def before_each_turn(game: Game) -> Iterator[Game]:
    """The game as it stood before each entry of its history."""
    earlier = replay(game.events[:1], game.rules)
    for event in game.events[1:]:
        if isinstance(event.fact, Turn):
            yield earlier
        earlier = earlier.then(event)
