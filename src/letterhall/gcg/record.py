"""What a GCG file comes to once it has been replayed."""

from dataclasses import dataclass

from letterhall.rules import Pass, Play, Rows, Swap
from letterhall.rules.crossword import CrosswordRules


class GcgError(ValueError):
    """A record that cannot be read or does not add up."""

    def __init__(self, line: int | None, problem: str) -> None:
        super().__init__(f"line {line}: {problem}" if line else problem)
        self.line = line


@dataclass(frozen=True, slots=True)
class Player:
    nickname: str
    name: str


@dataclass(frozen=True, slots=True)
class Turn:
    """A move, and the position that it was made in."""

    line: int
    seat: int
    # A swap's letters are "_" where the record gives only their number.
    move: Play | Swap | Pass
    # As much of it as the record gives.
    rack: str
    board: Rows
    scores: tuple[int, ...]
    tiles_held: tuple[int, ...]
    bag: int
    # Why each seat that has left the game did so.
    departures: tuple[tuple[int, str], ...]
    words: tuple[str, ...] = ()
    # As it stood at the table, where that was wrong.
    score: int = 0
    withdrawn: bool = False

    @property
    def is_fully_known(self) -> bool:
        unknown_swap = isinstance(self.move, Swap) and "_" in self.move.letters
        return len(self.rack) == self.tiles_held[self.seat] > 0 and not unknown_swap


@dataclass(frozen=True, slots=True)
class Record:
    rules: CrosswordRules
    layout: str
    players: tuple[Player, ...]
    turns: tuple[Turn, ...]
    board: Rows
    # The record's own last total for each seat.
    final_scores: tuple[int, ...]
    departures: tuple[tuple[int, str], ...]
    # Sentences of the catalogue, each of which names its line.
    warnings: tuple[str, ...]
    # The name of the word list that suits it, if it says.
    word_list: str | None = None
