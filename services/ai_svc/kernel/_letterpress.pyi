"""The Letterpress kernel. Malformed arguments raise ValueError, or TypeError if out of range."""

from collections.abc import Sequence

WIN: float
"""The value of a won game, less one for each turn until then."""

PLACE: float
"""In a search by margins, what each place below the second takes off a lost game's value."""

class Alarm:
    def __init__(self) -> None: ...
    def heed(self) -> None:
        """From now on the calling thread's searches are out of time once this has rung."""
    def ignore(self) -> None: ...
    def ring(self) -> None: ...

class Dictionary:
    def __init__(self, text: bytes, offensive: Sequence[str], alphabet: str = ...) -> None:
        """`text` is sorted words in UTF-8, each followed by a newline.

        `alphabet` is what `alphabet_forms` gives. Words with other letters are left out.
        """

class Deal:
    """A board's letters and the words that they spell. Threads may share one."""

    def __init__(self, dictionary: Dictionary, rows: Sequence[str]) -> None: ...
    def spells_every_letter(self) -> bool: ...

class Network:
    """The values of duels on one deal. Threads may share one."""

    def __init__(self, deal: Deal, weights: Sequence[float], *, portable: bool = False) -> None:
        """`portable` keeps it and its searches off AVX2, even where the processor has that."""

class Play:
    @property
    def word(self) -> str:
        """Empty for a pass."""
    @property
    def cells(self) -> list[tuple[int, int]]:
        """The row and column of each letter."""
    @property
    def value(self) -> float:
        """The log-odds that the mover wins."""

class Breadth:
    def __init__(self, scanned: int, shortlisted: int, kept: int) -> None:
        """How many words a turn in the search prices, evaluates and tries."""

class Turn:
    """One position, for one thread."""

    def __init__(
        self,
        deal: Deal,
        weights: Sequence[float],
        *,
        owners: Sequence[str],
        order: Sequence[int],
        taken: Sequence[int],
        played: Sequence[str],
        prefix_rule: bool,
        passes: int,
        idle_turns: int,
        idle_limit: int,
        turns_left: int | None,
    ) -> None:
        """`order` lists the seats still playing from the mover on, and `taken` their scores."""

    @property
    def deal(self) -> Deal: ...
    def word_count(self) -> int: ...
    def best_lead(self) -> int: ...
    def features(self) -> list[list[float]]:
        """What the weights multiply, for each seat in `order`."""
    def choices(self) -> list[str]:
        """The words that the mover chooses from: at first, all playable and inoffensive ones."""
    def restrict_to(self, words: Sequence[str]) -> None: ...
    def greedy(self) -> Play | None:
        """A word with the largest lead; among those, one that wins."""
    def win(self) -> Play | None:
        """A word that fills the board or ends the last round as a win, or a pass that wins."""
    def finish(self) -> Play | None:
        """The word with the largest lead among those that take every neutral tile."""
    def candidates(self, shortlisted: int, kept: int) -> list[Play]:
        """The best plays by the evaluation, which sees a win handed to the next player."""
    def play_at(self, cells: Sequence[tuple[int, int]]) -> Play:
        """Any tiles as a play, whether or not they spell a word."""
    def search(
        self,
        plays: Sequence[Play],
        *,
        depth: int,
        own: Breadth,
        replies: Breadth,
        exact: int,
        cpu_seconds: float,
        wall_seconds: float,
        by_margin: bool = False,
    ) -> list[Play]:
        """Search `plays` in order until time is up, and return the finished ones, best first.

        The best `exact` of them have true values; the others, upper bounds.
        `by_margin` values a finished game at `WIN` or `-WIN` plus the final lead, to within 0.5.
        """
    def is_duel(self) -> bool:
        """Whether two are playing until the board is full, with no tiles of anyone who has left."""
    def search_duel(
        self,
        network: Network,
        *,
        visits: int,
        kept: int,
        rashness: float = 0,
        cpu_seconds: float,
        wall_seconds: float,
    ) -> list[Play]:
        """The `kept` best plays of a best-first search, and at least one however short the time.

        `rashness` is how often the rival is taken to play what looks good at first sight.
        """
    def inputs(self, network: Network) -> tuple[bytes, list[float]]:
        """What the network sees of each tile of a duel, and of the whole game."""
