"""Letterpress: spell words anywhere on a grid to capture its tiles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from letterhall.rules.actions import Json, Play, Swap, Word
from letterhall.rules.alphabets import ENGLISH, Alphabet
from letterhall.rules.letterpress.letters import LETTER_SETS, WOODEN_SET
from letterhall.rules.letterpress.repeats import REPEAT_RULES
from letterhall.rules.letterpress.shapes import HOLE, SHAPES, cells_of, parse_shape
from letterhall.rules.options import Options, flag, one_of, whole_number
from letterhall.rules.refusals import BadPlacement, BadRequest, SwapNotAllowed, WordRepeated
from letterhall.rules.ruleset import Outcome, Tally
from letterhall.rules.squares import Rows, Square, mark_at, with_marks
from letterhall.rules.tile_sets import TileSet, kept_in_deal
from letterhall.sentences import say

NEUTRAL = "."
MAX_ROUNDS = 50
STALEMATE_ROUNDS = 20


@dataclass(frozen=True, slots=True)
class LetterpressRules:
    name: str = "letterpress"
    title: str = "Letterpress"
    seats: range = range(2, 7)
    tile_set: TileSet | None = field(default=None, hash=False)

    @property
    def alphabet(self) -> Alphabet:
        return self.tile_set.alphabet if self.tile_set else ENGLISH

    def with_tiles(self, tiles: TileSet) -> "LetterpressRules":
        is_english = tiles.alphabet == ENGLISH and tiles.wooden == WOODEN_SET
        return replace(self, tile_set=None if is_english else tiles)

    def own_options(self, given: Mapping[str, object]) -> Json:
        board, rounds = given.get("board"), given.get("rounds")
        return {
            "board": parse_shape(board)
            if isinstance(board, list)
            else one_of(given, "board", SHAPES),
            "letters": one_of(given, "letters", LETTER_SETS),
            "repeats": one_of(given, "repeats", REPEAT_RULES),
            "rounds": None if rounds is None else whole_number(rounds, "rounds", 1, MAX_ROUNDS),
            "fair_start": flag(given, "fair_start"),
        }

    def deal(self, options: Options, seats: int, rng: Random) -> Json:
        shape = _shape(options)
        cells = cells_of(shape)
        letters = LETTER_SETS[options.letters or "wooden"](len(cells), rng, self.tile_set)
        board = with_marks(shape, dict(zip(cells, letters, strict=True)))
        return {"board": list(board), "seats": seats, **kept_in_deal(self.tile_set)}

    def position(self, options: Options, deal: Json) -> "LetterpressPosition":
        board = tuple(deal["board"])
        owners = with_marks(board, dict.fromkeys(cells_of(board), NEUTRAL))
        repeats = options.repeats or "subsequence"
        return LetterpressPosition(board, owners, (), (0,) * deal["seats"], repeats, options.rounds)

    def show_table(self, options: Options) -> Json:
        return {"board": list(_shape(options)), "owners": list(_shape(options)), "played": []}


@dataclass(frozen=True, slots=True)
class LetterpressPosition:
    board: Rows
    # "." for a neutral tile, a seat's digit, or "#" for no tile.
    owners: Rows
    played: tuple[str, ...]
    # How many tiles each seat has taken in all, which is the score of a fixed-rounds game.
    captures: tuple[int, ...]
    repeats: str = "subsequence"
    rounds: int | None = None

    @property
    def scores(self) -> tuple[int, ...]:
        if self.rounds:
            return self.captures
        owners = "".join(self.owners)
        return tuple(owners.count(str(seat)) for seat in range(len(self.captures)))

    @property
    def ground_covered(self) -> int:
        return sum(map(str.isdigit, "".join(self.owners)))

    @property
    def letters_to_spell(self) -> str:
        return "".join(self.board).replace(HOLE, "")

    @property
    def first_word_tiles(self) -> tuple[Square, ...]:
        """While seat 0's one word is all that has been played. Otherwise none."""
        if len(self.played) != 1 or "1" in "".join(self.owners):
            return ()
        return tuple(cell for cell in cells_of(self.board) if mark_at(self.owners, cell) == "0")

    def taken_over(self) -> "LetterpressPosition":
        """As if seat 1 had played the first word."""
        owners = tuple(row.replace("0", "1") for row in self.owners)
        return replace(self, owners=owners, captures=self.captures[::-1])

    def is_blocked(self, cell: Square, active: Sequence[int]) -> bool:
        """Whether a tile is safe: its owner is still playing, and owns all its neighbours."""
        rows, (row, column) = self.owners, cell
        owner = rows[row][column]
        if not (owner.isdigit() and int(owner) in active):
            return False
        across = rows[row][max(0, column - 1) : column + 2]
        down = "".join(line[column] for line in rows[max(0, row - 1) : row + 2])
        return not (across + down).strip(owner + HOLE)

    def judge(self, seat: int, move: Play | Word | Swap, active: Sequence[int]) -> Outcome:
        if isinstance(move, Swap):
            raise SwapNotAllowed(say("Letterpress has no tiles to swap."))
        if isinstance(move, Play):
            raise BadRequest(say("In Letterpress a word is spelled with the action `word`."))
        word = self._spell(move.cells)
        self._check_new(word)
        taken = tuple(
            cell
            for cell in move.cells
            if mark_at(self.owners, cell) != str(seat) and not self.is_blocked(cell, active)
        )
        return Outcome((word,), len(taken), taken=taken)

    def draw(self, move: Play | Word | Swap, rng: Random) -> str:
        return ""

    def after(self, seat: int, move: Play | Word | Swap, outcome: Outcome) -> "LetterpressPosition":
        captures = list(self.captures)
        captures[seat] += outcome.score
        return replace(
            self,
            owners=with_marks(self.owners, dict.fromkeys(outcome.taken, str(seat))),
            played=self.played + outcome.words,
            captures=tuple(captures),
        )

    def ending(self, tallies: Sequence[Tally], active: Sequence[int]) -> str | None:
        if not self.rounds and NEUTRAL not in "".join(self.owners):
            return "board_full"
        if self._rounds_left(tallies, active) <= 0:
            return "rounds" if self.rounds else "stalemate"
        return "passes" if all(tallies[seat].passes for seat in active) else None

    def adjustments(self, active: Sequence[int]) -> tuple[int, ...]:
        return (0,) * len(self.captures)

    def show(self, tallies: Sequence[Tally], active: Sequence[int]) -> Json:
        return {
            "board": list(self.board),
            "owners": list(self.owners),
            "played": list(self.played),
            "blocked": [str(c) for c in cells_of(self.board) if self.is_blocked(c, active)],
            "rounds_left": self._rounds_left(tallies, active),
        }

    def show_own(self, seat: int) -> Json:
        return {}

    def show_seat(self, seat: int, *, over: bool) -> Json:
        return {}

    def _rounds_left(self, tallies: Sequence[Tally], active: Sequence[int]) -> int:
        # A fixed-rounds game goes on over a full board, so it has no stalemate.
        if self.rounds:
            return self.rounds - min(tallies[seat].turns for seat in active)
        return STALEMATE_ROUNDS - min(tallies[seat].idle for seat in active)

    def _spell(self, cells: Sequence[Square]) -> str:
        for index, cell in enumerate(cells):
            if mark_at(self.board, cell) in (HOLE, None):
                raise BadPlacement(say("There is no tile on {cell}.", cell=str(cell)))
            if cell in cells[:index]:
                raise BadPlacement(
                    say("A word can use the tile on {cell} only once.", cell=str(cell))
                )
        if len(cells) < 2:
            raise BadPlacement(say("A word needs at least two letters."))
        return "".join(self.board[row][column] for row, column in cells)

    def _check_new(self, word: str) -> None:
        if word in self.played:
            raise WordRepeated(say("{word} has already been played.", word=word))
        for played in self.played:
            if REPEAT_RULES[self.repeats](word, played):
                raise WordRepeated(_ruled_out(word, played))


def _ruled_out(word: str, played: str) -> str:
    if played.startswith(word):
        return say(
            "{word} begins {played}, which has already been played.", word=word, played=played
        )
    return say(
        "{word} is hidden in {played}, which has already been played.", word=word, played=played
    )


def _shape(options: Options) -> Rows:
    return options.board if isinstance(options.board, tuple) else SHAPES[options.board or "square"]


LETTERPRESS = LetterpressRules()
