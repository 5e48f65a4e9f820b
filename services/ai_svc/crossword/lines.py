"""How `solve`'s JSON spells a crossword position."""

from dataclasses import replace
from typing import Annotated

from msgspec import Struct

from ai_svc.crossword.position import Position
from ai_svc.engine import BadPosition
from ai_svc.engine.shapes import LETTER, check_choice, check_letters, matching, parse, up_to, whole
from letterhall.rules import Json, Rows, Square
from letterhall.rules.crossword import RACK_SIZE, SIZE, CrosswordRules, Scoring

MAX_SEATS = 5
MAX_SCORE = 1_000_000
MAX_TURNS = 100
MAX_TILES = 1000

Rack = Annotated[
    str,
    matching(f"(?:{LETTER}|[?]){{,{RACK_SIZE}}}", f"up to {RACK_SIZE} letters, with ? for a blank"),
]
_BoardRow = Annotated[str, matching(f"(?:{LETTER}|[.]){{{SIZE}}}", f"{SIZE} letters or dots")]
_LayoutRow = Annotated[str, matching(f"[.dtDT]{{{SIZE}}}", f"{SIZE} of the marks . d t D T")]
_SquareName = Annotated[str, matching("[A-Oa-o](1[0-5]|[1-9])", "a square such as H8")]
_Score = Annotated[int, whole(-MAX_SCORE, MAX_SCORE)]
_RackSize = Annotated[int, whole(1, RACK_SIZE)]


class _CrosswordLine(Struct):
    board: Annotated[tuple[_BoardRow, ...], up_to(SIZE)]
    rack: Rack
    scores: Annotated[tuple[_Score, ...], up_to(MAX_SEATS)] = ()
    bag: Annotated[int, whole(0, MAX_TILES)] | None = None
    rack_sizes: Annotated[tuple[_RackSize, ...], up_to(MAX_SEATS - 1)] = ()
    passes: Annotated[int, whole(0, MAX_TURNS)] = 0
    wordless_turns: Annotated[int, whole(0, MAX_TURNS)] = 0
    last_play: Annotated[tuple[_SquareName, ...], up_to(RACK_SIZE)] = ()


class _Rival(Struct):
    opponent_rack: Rack = ""


class _Layout(Struct):
    layout: Annotated[tuple[_LayoutRow, ...], up_to(SIZE)]


def position_of(line: Json, rules: CrosswordRules) -> Position:
    given = parse(line, _CrosswordLine)
    if len(given.board) != SIZE:
        raise BadPosition(f"`board` must have {SIZE} rows.")
    if len(given.scores) == 1:
        raise BadPosition("`scores` must list every player's, the mover's first.")
    check_letters("board", given.board, rules.alphabet)
    check_letters("rack", given.rack, rules.alphabet)
    return Position(
        rules,
        given.board,
        given.rack.upper(),
        given.scores or (0, 0),
        bag=given.bag,
        rack_sizes=given.rack_sizes or None,
        passes=given.passes,
        wordless=given.wordless_turns,
        board_scoring=_scoring(line, rules),
        last_play=_last_play(given.last_play, given.board),
    )


def rival_rack(line: Json) -> str:
    return parse(line, _Rival).opponent_rack.upper()


def read_layout(data: Json) -> Rows:
    layout = parse(data, _Layout).layout
    if len(layout) != SIZE:
        raise BadPosition(f"`layout` must have {SIZE} rows.")
    return layout


def as_dealt(rules: CrosswordRules, view: Json) -> CrosswordRules:
    """A game keeps its tiles, whatever has become of its list's since."""
    values, tiles = view.get("values") or rules.values, view.get("tile_counts") or rules.tiles
    if (values, tiles) == (rules.values, rules.tiles):
        return rules
    if values.keys() != rules.values.keys():
        raise BadPosition("`values` must have each letter of the alphabet, and no other.")
    if not all(0 <= count <= MAX_TILES for count in tiles.values()):
        raise BadPosition(f"`tile_counts` must be from 0 to {MAX_TILES:,}.")
    return replace(rules, values=values, tiles=dict(sorted(tiles.items())))


def _last_play(names: tuple[str, ...], board: Rows) -> tuple[Square, ...]:
    squares = tuple(map(Square.parse, names))
    if len(set(squares)) < len(squares) or any(board[row][at] == "." for row, at in squares):
        raise BadPosition("`last_play` must name squares that hold a tile, each once.")
    return squares


def _scoring(line: Json, rules: CrosswordRules) -> Scoring | None:
    if line.get("layout") is None:
        return None
    if isinstance(line["layout"], str):
        return rules.scoring(check_choice("layout", line["layout"], rules.layouts))
    return replace(rules.scoring(), layout=read_layout(line))
