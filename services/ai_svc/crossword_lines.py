"""How `solve`'s JSON and a game's view spell a crossword position."""

from dataclasses import replace
from itertools import takewhile

from ai_svc.crossword import Position
from ai_svc.engine import BadPosition
from ai_svc.fields import Fields
from ai_svc.rule_files import MAX_TILES, read_layout
from letterhall.rules import Json, Rows, Square
from letterhall.rules.crossword import RACK_SIZE, SIZE, CrosswordRules, Scoring

MAX_SEATS = 5
MAX_SCORE = 1_000_000
MAX_TURNS = 100


def position_of(line: Json, rules: CrosswordRules) -> Position:
    fields = Fields(line)
    board = fields.texts("board", f"[A-Za-z.]{{{SIZE}}}", f"{SIZE} letters or dots", up_to=SIZE)
    if len(board) != SIZE:
        raise BadPosition(f"`board` must have {SIZE} rows.")
    scores = fields.numbers("scores", -MAX_SCORE, MAX_SCORE, up_to=MAX_SEATS) or (0, 0)
    if len(scores) < 2:
        raise BadPosition("`scores` must list every player's, the mover's first.")
    return Position(
        rules,
        board,
        read_rack(fields, "rack"),
        scores,
        bag=fields.number("bag", 0, MAX_TILES) if "bag" in fields else None,
        rack_sizes=fields.numbers("rack_sizes", 1, RACK_SIZE, up_to=MAX_SEATS - 1) or None,
        passes=fields.number("passes", 0, MAX_TURNS, default=0),
        wordless=fields.number("wordless_turns", 0, MAX_TURNS, default=0),
        board_scoring=_scoring(line, rules),
        last_play=_read_last_play(fields, board),
    )


def read_rack(fields: Fields, key: str) -> str:
    meaning = f"up to {RACK_SIZE} letters, with ? for a blank"
    return fields.text(key, f"[A-Za-z?]{{,{RACK_SIZE}}}", meaning).upper()


def line_of(view: Json) -> Json:
    """The position of the seat `you`, as `solve` reads it."""
    numbers = [*range(view["you"], len(view["seats"])), *range(view["you"])]
    playing = [number for number in numbers if not view["seats"][number]["left"]]
    seats = [view["seats"][number] for number in playing]
    return {key: view.get(key) for key in ("rules", "layout", "board", "rack", "bag")} | {
        "scores": [seat["score"] for seat in seats],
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


def _read_last_play(fields: Fields, board: Rows) -> tuple[Square, ...]:
    names = fields.texts(
        "last_play", "[A-Oa-o](1[0-5]|[1-9])", "a square such as H8", up_to=RACK_SIZE, default=()
    )
    squares = tuple(map(Square.parse, names))
    if len(set(squares)) < len(squares) or any(board[row][at] == "." for row, at in squares):
        raise BadPosition("`last_play` must name squares that hold a tile, each once.")
    return squares


def _scoring(line: Json, rules: CrosswordRules) -> Scoring | None:
    fields = Fields(line)
    if "layout" not in fields:
        return None
    if isinstance(line["layout"], str):
        return rules.scoring(fields.choice("layout", rules.layouts))
    return replace(rules.scoring(), layout=read_layout(fields))


def _wordless_turns(view: Json) -> int:
    def is_wordless(entry: Json) -> bool:
        return entry.get("type") != "play" or bool(entry.get("withdrawn"))

    # Under strict rules a challenge costs one side or the other a turn.
    strict = view["options"]["challenge"] == "strict"
    spent = ("pass", "swap", "challenge") if strict else ("pass", "swap")
    entries = takewhile(is_wordless, reversed(view["history"]))
    return sum(entry.get("type") in spent for entry in entries)
