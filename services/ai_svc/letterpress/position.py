"""A Letterpress position, and how `solve`'s JSON and a game's view spell it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from ai_svc.engine import BadPosition
from ai_svc.fields import Fields
from ai_svc.kernel._letterpress import Deal, Turn
from letterhall.rules import LETTERPRESS, Game, Json, Rows
from letterhall.rules.letterpress import REPEAT_RULES, LetterpressPosition
from letterhall.rules.letterpress.rules import MAX_ROUNDS, NEUTRAL, STALEMATE_ROUNDS
from letterhall.rules.letterpress.shapes import HOLE, LONGEST_SIDE, MAX_TILES

MAX_SEATS = LETTERPRESS.seats[-1]
# The longest game takes one neutral tile just before each stalemate.
MAX_WORDS = MAX_TILES * STALEMATE_ROUNDS * MAX_SEATS
MAX_TAKEN = MAX_TILES * MAX_ROUNDS


@dataclass(frozen=True, slots=True)
class Position:
    board: Rows
    owners: Rows
    played: tuple[str, ...]
    order: tuple[int, ...]
    """The seats still playing, from the mover on."""
    repeats: str = "subsequence"
    passes: int = 0
    idle_turns: int = 0
    """Since a neutral tile was last taken."""
    turns_left: int | None = None
    """In a game of fixed rounds."""
    taken: tuple[int, ...] = (0,) * MAX_SEATS
    """The scores of such a game, by seat."""

    @classmethod
    def of(cls, game: Game) -> Self:
        """The position of the player on turn in a Letterpress game in play."""
        tiles, mover = game.position, game.to_move
        if not isinstance(tiles, LetterpressPosition) or mover is None:
            raise BadPosition("Nobody is to move in a Letterpress game.")
        order = tuple(sorted(game.active, key=lambda seat: seat < mover))
        tallies, rounds = [game.flow.tallies[seat] for seat in order], tiles.rounds
        return cls(
            tiles.board,
            tiles.owners,
            tiles.played,
            order,
            tiles.repeats,
            passes=sum(tally.passes > 0 for tally in tallies),
            idle_turns=0 if rounds else sum(tally.idle for tally in tallies),
            turns_left=sum(rounds - tally.turns for tally in tallies) if rounds else None,
            taken=_by_seat(tiles.captures if rounds else ()),
        )

    @classmethod
    def from_line(cls, line: Json) -> Self:
        options = line.get("options")
        fields = Fields(options | line if isinstance(options, dict) else line)
        board, owners = _read_tiles(fields)
        seat = fields.number("seat", 0, MAX_SEATS - 1)
        fewest = 1 + max(1, seat, *(int(mark) for mark in "".join(owners) if mark.isdigit()))
        players = fields.number("players", fewest, MAX_SEATS, default=fewest)
        left = fields.numbers("left", 0, players - 1, up_to=MAX_SEATS)
        order = tuple(s for s in (*range(seat, players), *range(seat)) if s not in left)
        if seat in left or len(order) < 2:
            raise BadPosition("`left` must leave `seat` and another player in the game.")

        turns_left = None
        if "rounds_left" in fields:
            rounds = fields.number("rounds_left", 1, MAX_ROUNDS)
            turns_left = rounds * len(order) - sum(other < seat for other in order)
        taken = fields.numbers("taken", 0, MAX_TAKEN, up_to=players)
        played = fields.texts(
            "played", f"[A-Za-z]{{2,{MAX_TILES}}}", "a word", up_to=MAX_WORDS, default=()
        )
        return cls(
            board,
            owners,
            tuple(map(str.upper, played)),
            order,
            fields.choice("repeats", REPEAT_RULES, default="subsequence"),
            fields.number("passes", 0, len(order) - 1, default=0),
            fields.number("idle_turns", 0, STALEMATE_ROUNDS * len(order) - 1, default=0),
            turns_left,
            _by_seat(taken),
        )

    @property
    def idle_limit(self) -> int:
        return STALEMATE_ROUNDS * len(self.order)

    @property
    def turns_to_limit(self) -> int:
        """Until the last round ends, or until a stalemate would."""
        return self.turns_left or self.idle_limit - self.idle_turns

    @property
    def neutral_letters(self) -> str:
        tiles = zip("".join(self.board), "".join(self.owners), strict=True)
        return "".join(letter for letter, owner in tiles if owner == NEUTRAL)

    def is_filled_by(self, cells: Sequence[tuple[int, int]]) -> bool:
        """Whether a word on these rows and columns leaves no neutral tile."""
        taken = sum(self.owners[row][column] == NEUTRAL for row, column in cells)
        return taken == len(self.neutral_letters)

    def turn(self, deal: Deal, weights: Sequence[float]) -> Turn:
        """This position in the kernel."""
        return Turn(
            deal,
            weights,
            owners=self.owners,
            order=self.order,
            taken=[self.taken[seat] for seat in self.order],
            played=self.played,
            prefix_rule=self.repeats == "prefix",
            passes=self.passes,
            idle_turns=self.idle_turns,
            idle_limit=self.idle_limit,
            turns_left=self.turns_left,
        )


def line_of(view: Json) -> Json:
    """The position of the seat `you`, as `solve` reads it."""
    seats = view["seats"]
    active = [number for number, seat in enumerate(seats) if not seat["left"]]
    line = {key: view.get(key) for key in ("rules", "board", "owners", "played")} | {
        "seat": view["you"],
        "players": len(seats),
        "left": [number for number in range(len(seats)) if number not in active],
        "repeats": view["options"]["repeats"],
        "passes": sum(seats[number]["passes"] > 0 for number in active),
    }
    if view["options"]["rounds"]:
        return line | {"rounds_left": view.get("rounds_left"), "taken": [s["score"] for s in seats]}
    return line | {"idle_turns": _idle_turns(view, active)}


def _idle_turns(view: Json, active: Sequence[int]) -> int:
    """A view counts whole idle rounds. Each of them ends with whoever last took a neutral tile."""
    seats, covered = len(view["seats"]), set[str]()
    last = seats - 1
    for entry in view["history"]:
        if not entry.get("withdrawn") and not covered.issuperset(entry.get("taken", ())):
            covered.update(entry["taken"])
            last = entry.get("seat", last)
    moved = sum((seat - last - 1) % seats < (view["you"] - last - 1) % seats for seat in active)
    rounds_left: int = view.get("rounds_left") or STALEMATE_ROUNDS
    return (STALEMATE_ROUNDS - rounds_left) * len(active) + moved


def _by_seat(scores: tuple[int, ...]) -> tuple[int, ...]:
    return scores + (0,) * (MAX_SEATS - len(scores))


def _read_tiles(fields: Fields) -> tuple[Rows, Rows]:
    def rows(key: str, marks: str, meaning: str) -> Rows:
        pattern = f"[{marks}]{{1,{LONGEST_SIDE}}}"
        return fields.texts(key, pattern, f"1 to {LONGEST_SIDE} {meaning}", up_to=LONGEST_SIDE)

    board = tuple(map(str.upper, rows("board", "A-Za-z#", "letters, with # for no tile")))
    if len(set(map(len, board))) > 1:
        raise BadPosition("The rows of `board` must be of one length.")
    if not 2 <= len("".join(board).replace(HOLE, "")) <= MAX_TILES:
        raise BadPosition(f"`board` must have 2 to {MAX_TILES} tiles.")
    owners = rows("owners", f".#0-{MAX_SEATS - 1}", f"of . # and seats 0 to {MAX_SEATS - 1}")
    if list(map(len, owners)) != list(map(len, board)):
        raise BadPosition("`owners` must have the shape of `board`.")
    for letter, owner in zip("".join(board), "".join(owners), strict=True):
        if owner not in (HOLE, NEUTRAL) if letter == HOLE else owner == HOLE:
            raise BadPosition("`owners` and `board` disagree on where the tiles are.")
    holed = (
        "".join(HOLE if letter == HOLE else owner for letter, owner in zip(*pair, strict=True))
        for pair in zip(board, owners, strict=True)
    )
    return board, tuple(holed)
