"""What one kind of game supplies. Turn order, challenges, clocks and resigning are shared."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, Protocol

from letterhall.rules.actions import Json, Play, Swap, Word
from letterhall.rules.alphabets import Alphabet
from letterhall.rules.options import Options
from letterhall.rules.squares import Square
from letterhall.rules.tile_sets import TileSet


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a move came to. It is stored, so that a replay neither scores nor draws again."""

    words: tuple[str, ...] = ()
    score: int = 0
    drawn: str = ""
    taken: tuple[Square, ...] = ()


class Tally(NamedTuple):
    """One seat's turns, counted in the ways that can end a game."""

    turns: int = 0
    passes: int = 0  # in the current row of passes
    wordless: int = 0  # since anyone's word last stood
    idle: int = 0  # since anyone last covered new ground
    owed: int = 0  # still to be lost for failed challenges


class Position(Protocol):
    """The tiles and scores of a game in play. `active` lists the seats that have not left."""

    @property
    def scores(self) -> tuple[int, ...]: ...

    @property
    def ground_covered(self) -> int:
        """How many squares are in use."""

    @property
    def letters_to_spell(self) -> str:
        """Dealt letters that must each be in some word that they can spell together."""

    def judge(self, seat: int, move: Play | Word | Swap, active: Sequence[int]) -> Outcome:
        """Score a move or refuse it. Whether its words exist is for the caller to say."""

    def draw(self, move: Play | Word | Swap, rng: Random) -> str:
        """The new tiles that a legal move earns."""

    def after(self, seat: int, move: Play | Word | Swap, outcome: Outcome) -> "Position": ...

    def ending(self, tallies: Sequence[Tally], active: Sequence[int]) -> str | None:
        """Why the game is over, if it is."""

    def adjustments(self, active: Sequence[int]) -> tuple[int, ...]:
        """What a game played to its end adds to each score."""

    def show(self, tallies: Sequence[Tally], active: Sequence[int]) -> Json:
        """This kind's fields of a view, which anyone may see."""

    def show_own(self, seat: int) -> Json:
        """The fields that only this seat may see."""

    def show_seat(self, seat: int, *, over: bool) -> Json:
        """This kind's fields of a seat, which anyone may see."""


class RuleSet(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def title(self) -> str: ...

    @property
    def seats(self) -> range:
        """The numbers of players allowed."""

    @property
    def alphabet(self) -> Alphabet: ...

    @property
    def tile_set(self) -> TileSet | None:
        """What `with_tiles` was given, unless that changed nothing."""

    def with_tiles(self, tiles: TileSet) -> "RuleSet":
        """This game with a word list's tiles. Its deal must keep them, under `tile_set`."""

    def own_options(self, given: Mapping[str, object]) -> Json:
        """Every option that only this game has, checked or at its default."""

    def deal(self, options: Options, seats: int, rng: Random) -> Json:
        """All that `position` needs, as JSON, so that no later change of rules alters a game."""

    def position(self, options: Options, deal: Json) -> Position: ...

    def show_table(self, options: Options) -> Json:
        """This kind's fields of a view before the deal."""
