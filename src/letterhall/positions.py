"""What the seat `you` of a view may see, as a line of `solve` or as a `Position` message."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile

from letterhall.rules import (
    BLANK,
    ENGLISH,
    Game,
    Json,
    Move,
    Moved,
    Pass,
    Play,
    Swap,
    before_each_turn,
)
from letterhall.rules.clocks import penalty
from letterhall.rules.crossword import CrosswordPosition
from letterhall.rules.letterpress.rules import STALEMATE_ROUNDS
from letterhall.v1.analysis_pb2 import Position


def position_message(view: Json, words_hash: str = "") -> Position:
    if view.get("owners"):
        line = letterpress_line(view)
    else:
        line = crossword_line(view) | {key: view.get(key) for key in ("values", "tile_counts")}
    return Position(
        **line,
        words=view["options"]["words"],
        words_hash=words_hash,
        alphabet=view.get("alphabet") or ENGLISH.letters,
    )


def position_line(position: Position) -> Json:
    line: Json = {field.name: value for field, value in position.ListFields()}
    for name, value in line.items():
        if not isinstance(value, str | int):
            line[name] = dict(value) if isinstance(value, Mapping) else list(value)
    return {"seat": 0} | line


def kept_tiles(game: Game, seat: int) -> str | None:
    """The tiles that the seat held before its last draw. None in a game without racks."""
    if not isinstance(game.position, CrosswordPosition):
        return None
    kept = BLANK if game.position.rules.random_tiles else ""
    for before, entry in zip(before_each_turn(game), game.history, strict=True):
        if isinstance(entry, Moved) and entry.seat == seat:
            assert isinstance(before.position, CrosswordPosition)
            stood = Pass() if before.turn in game.withdrawn else entry.move
            kept = leave_of(before.position.racks[seat], stood)
    return kept


def leave_of(rack: str, move: Move) -> str:
    used = move.letters if isinstance(move, Swap) else ""
    if isinstance(move, Play):
        used = "".join(tile.on_rack for tile in move.tiles)
    return "".join(sorted((Counter(rack) - Counter(used)).elements()))


def crossword_line(view: Json) -> Json:
    numbers = [*range(view["you"], len(view["seats"])), *range(view["you"])]
    playing = [number for number in numbers if not view["seats"][number]["left"]]
    seats = [view["seats"][number] for number in playing]
    return {key: view.get(key) for key in ("rules", "layout", "board", "rack", "bag")} | {
        "scores": [seat["score"] - penalty(seat.get("clock_ms") or 0) for seat in seats],
        "rack_sizes": [seat["tiles_held"] for seat in seats[1:] if "tiles_held" in seat],
        "passes": sum(seat["passes"] for seat in seats),
        "wordless_turns": _wordless_turns(view),
        "last_play": [
            tile.get("at")
            for entry in view["history"][-1:]
            if entry.get("seat") in playing[-1:]
            for tile in entry.get("tiles", ())
        ],
    }


def letterpress_line(view: Json) -> Json:
    seats = view["seats"]
    active = [number for number, seat in enumerate(seats) if not seat["left"]]
    line = {key: view.get(key) for key in ("rules", "board", "owners", "played")} | {
        "seat": view["you"],
        "players": len(seats),
        "left": [number for number in range(len(seats)) if number not in active],
        "repeats": view["options"]["repeats"],
        "passes": sum(seats[number]["passes"] > 0 for number in active),
    }
    line |= fair_start_fields(view)
    if view["options"]["rounds"]:
        return line | {"rounds_left": view.get("rounds_left"), "taken": [s["score"] for s in seats]}
    return line | {"idle_turns": _idle_turns(view, active)}


def fair_start_fields(view: Json) -> Json:
    """`fair_start` while the first word may yet be taken over, and `first_seat` once it was."""
    turns = [seat["turns_taken"] for seat in view["seats"]]
    is_opening = view["options"].get("fair_start") and not view["played"] and not any(turns)
    if view.get("may_take_over") or (is_opening and view["you"] == 0):
        return {"fair_start": True}
    # Only fixed rounds care. Whoever begins them is level on turns when it is to move.
    is_swapped = len(turns) == 2 and turns[0] - turns[1] == view["you"] - 1
    return {"first_seat": 1} if is_swapped and view["options"]["rounds"] else {}


def _wordless_turns(view: Json) -> int:
    def is_wordless(entry: Json) -> bool:
        return entry.get("type") != "play" or bool(entry.get("withdrawn"))

    def uses_a_turn(entry: Json) -> bool:
        if entry.get("type") != "challenge":
            return entry.get("type") in ("pass", "swap")
        # Under strict rules a challenge costs one side or the other a turn.
        mode = view["options"]["challenge"]
        return mode == "strict" or (mode != "friendly" and bool(entry.get("upheld")))

    return sum(map(uses_a_turn, takewhile(is_wordless, reversed(view["history"]))))


def _idle_turns(view: Json, active: Sequence[int]) -> int:
    """A view counts whole idle rounds. Each of them ends with whoever last took a neutral tile."""
    seats, covered = len(view["seats"]), set[str]()
    last = seats - 1
    for entry in view["history"]:
        is_new = not entry.get("withdrawn") and not covered.issuperset(entry.get("taken", ()))
        if is_new or entry.get("type") == "take_over":
            covered.update(entry["taken"])
            last = entry.get("seat", last)
    moved = sum((seat - last - 1) % seats < (view["you"] - last - 1) % seats for seat in active)
    rounds_left: int = view.get("rounds_left") or STALEMATE_ROUNDS
    return (STALEMATE_ROUNDS - rounds_left) * len(active) + moved
