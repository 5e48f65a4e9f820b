"""The crossword kernel. Bad arguments raise ValueError, and every search releases the GIL.

A board is 15 rows: "." is empty, upper case a tile, lower case a blank. Elsewhere "?" is a blank.
An `alphabet` is what `alphabet_forms` gives, and by default English.
"""

from collections.abc import Sequence

from typing_extensions import Buffer

IMAGE_FORMAT: int
ODDS_ENTRIES: int
"""So many entries at the end of a strategy turn a lead into a chance of winning."""

def strategy_entries(letters: int) -> int: ...
def build_lexicon(words: str, alphabet: str = ...) -> bytes:
    """The image of upper-case words, one to a line. Those that fit no board are left out."""

class Alarm:
    def __init__(self) -> None: ...
    def heed(self) -> None:
        """From now on the calling thread's searches are out of time once this has rung."""
    def ignore(self) -> None: ...
    def ring(self) -> None: ...

class Lexicon:
    def __init__(self, image: Buffer) -> None: ...
    def image_without(self, words: str, alphabet: str) -> bytes:
        """The image of this list less some words, one to a line. Far quicker than building it."""

class Rules:
    def __init__(
        self,
        layout: Sequence[str],
        values: Sequence[int],
        bingo: int,
        tiles: str,
        random_tiles: bool,
        game_tiles: int,
        swap_needs: int,
        alphabet: str = ...,
    ) -> None: ...

class Stall:
    """How many more passes, or turns without a word, end the game; and how many after a play."""

    def __init__(
        self, passes_left: int, wordless_left: int, passes: int, wordless: int
    ) -> None: ...

class Strategy:
    def __init__(self, entries: Buffer, letters: int) -> None:
        """From `strategy_entries(letters)` 16-bit integers in the machine's byte order."""

    def win_chance(self, lead: float, bag: int) -> float:
        """For the one of two players who is on turn."""

class Move:
    """A play if it has tiles, else a swap if it uses any, else a pass."""

    @property
    def score(self) -> int: ...
    @property
    def equity(self) -> float: ...
    @property
    def tiles(self) -> list[tuple[int, int, str]]:
        """The row, column and letter of each tile laid."""

    @property
    def used(self) -> str: ...
    @property
    def leave(self) -> str: ...
    @property
    def word(self) -> str:
        """The main word, with the tiles played through."""

    @property
    def crossings(self) -> int:
        """How many words it forms besides the main one."""

class Position:
    def __init__(
        self,
        words: Lexicon,
        own_words: Lexicon,
        rules: Rules,
        strategy: Strategy,
        board: Sequence[str],
        rack: str,
        scores: Sequence[int],
        rival_rack_sizes: Sequence[int],
        bag: int,
        unseen: str,
        stall: Stall,
    ) -> None:
        """The mover forms only `own_words`. With no `unseen` tiles, the rule set's odds apply."""

    def count(self) -> tuple[int, int, int]:
        """The number of plays, the sum of their scores, and the best score."""

    def plays(self, plain: bool = False) -> list[Move]:
        """Every play, from the fast generator or from the plain one that checks it."""

    def best(self, count: int, by_score: bool = False) -> list[Move]:
        """The best plays and swaps by equity, or a pass. By score, a swap is a last resort too."""

    def passing(self) -> Move: ...
    def worth_of_using(self, tiles: str) -> float:
        """What a move that uses these tiles has in equity besides its score."""

    def worths_of_using(self) -> list[float]:
        """The same for every part of the rack. Bit n of an index is tile n of `passing().leave`."""

    def weigh_leaves(self, leaves: Sequence[str]) -> list[tuple[float, float]]:
        """For each, added to the rack: what keeping it is worth, and the best move's equity."""

    def simulate(
        self,
        moves: Sequence[Move],
        seed: int,
        first_deal: int,
        deals: int,
        plies: int,
        endgame_width: int,
        lead_weight: float,
        cpu_seconds: float,
        wall_seconds: float,
        leaves: Sequence[str] = (),
    ) -> list[list[float]]:
        """For each move and each deal finished in time: win chance + `lead_weight` * lead.

        The deals take turns to give the last rival each of the `leaves`, as part of its rack.
        With one tile in the bag, two players and no leaves, deal n has the nth unseen tile there.
        """

    def trials(
        self,
        moves: Sequence[Move],
        seed: int,
        first_deal: int,
        deals: int,
        plies: int,
        endgame_width: int,
        cpu_seconds: float,
        wall_seconds: float,
        leaves: Sequence[str],
    ) -> list[list[tuple[float, float]]]:
        """As `simulate`, with the win chance and the lead apart."""

    def any_move(self, tiles: Sequence[tuple[int, int, str]], used: str, score: int) -> Move:
        """Tiles in reading order, which need form no word. Without any, a swap or a pass."""

    def most_score_alone(self) -> int:
        """No less than the rack can score in any number of turns, a bingo's bonus aside."""

    def solve_endgame(self, cpu_seconds: float, wall_seconds: float) -> tuple[Move, int, bool]:
        """The best move found, its spread, and whether that is proven."""

class Ranking:
    """Every play, the most liked first. Its `equity` is what it was ranked by."""

    def __init__(
        self,
        position: Position,
        liking: Sequence[float],
        with_score: bool,
        love_of_room: float,
        seed: int,
    ) -> None:
        """`liking` stands in for `position.worths_of_using()`. The seed breaks ties.

        A play loses `love_of_room` for each tile within two squares of its average new tile.
        """

    def __iter__(self) -> Ranking: ...
    def __next__(self) -> Move: ...

def play_game(
    words: Lexicon, rules: Rules, strategies: Sequence[Strategy | None], stall: Stall, seed: int
) -> tuple[list[int], int]:
    """The final scores and the number of turns. A seat without a strategy plays for score."""

class Trainer:
    def __init__(self, words: Lexicon, strategy: Strategy, stall: Stall) -> None: ...
    def play(self, rules: Rules, seed: int) -> None: ...
    def table(self) -> bytes:
        """The entries of the next generation's strategy."""
