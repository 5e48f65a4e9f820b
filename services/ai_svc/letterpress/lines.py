"""How `solve`'s JSON spells a Letterpress position."""

from dataclasses import replace
from typing import Annotated

from msgspec import Meta, Struct

from ai_svc.engine import BadPosition
from ai_svc.engine.shapes import (
    LETTER,
    check_letters,
    check_range,
    matching,
    one_of,
    parse,
    up_to,
    whole,
)
from ai_svc.letterpress.position import MAX_SEATS, Position, by_seat
from letterhall.rules import ENGLISH, Alphabet, Json, Rows
from letterhall.rules.letterpress import REPEAT_RULES
from letterhall.rules.letterpress.rules import MAX_ROUNDS, NEUTRAL, STALEMATE_ROUNDS
from letterhall.rules.letterpress.shapes import HOLE, LONGEST_SIDE, MAX_TILES

# The longest game takes one neutral tile just before each stalemate.
MAX_WORDS = MAX_TILES * STALEMATE_ROUNDS * MAX_SEATS
MAX_TAKEN = MAX_TILES * MAX_ROUNDS


def _row(marks: str, meaning: str) -> Meta:
    return matching(f"(?:{marks}){{1,{LONGEST_SIDE}}}", f"1 to {LONGEST_SIDE} {meaning}")


_Letters = Annotated[str, _row(f"{LETTER}|#", "letters, with # for no tile")]
_Owners = Annotated[str, _row(f"[.#0-{MAX_SEATS - 1}]", f"of . # and seats 0 to {MAX_SEATS - 1}")]
_Word = Annotated[str, matching(f"{LETTER}{{2,{MAX_TILES}}}", "a word")]
_Seat = Annotated[int, whole(0, MAX_SEATS - 1)]
_Taken = Annotated[int, whole(0, MAX_TAKEN)]


class _LetterpressLine(Struct):
    board: Annotated[tuple[_Letters, ...], up_to(LONGEST_SIDE)]
    owners: Annotated[tuple[_Owners, ...], up_to(LONGEST_SIDE)]
    seat: _Seat
    players: Annotated[int, whole(2, MAX_SEATS)] | None = None
    left: Annotated[tuple[_Seat, ...], up_to(MAX_SEATS)] = ()
    rounds_left: Annotated[int, whole(1, MAX_ROUNDS)] | None = None
    taken: Annotated[tuple[_Taken, ...], up_to(MAX_SEATS)] = ()
    played: Annotated[tuple[_Word, ...], up_to(MAX_WORDS)] = ()
    repeats: Annotated[str, one_of(REPEAT_RULES)] = "subsequence"
    passes: Annotated[int, whole(0, MAX_SEATS - 1)] = 0
    idle_turns: Annotated[int, whole(0, STALEMATE_ROUNDS * MAX_SEATS - 1)] = 0
    fair_start: Annotated[bool, Meta(description="true or false")] = False
    first_seat: Annotated[int, whole(0, 1)] = 0


def position_of(line: Json, alphabet: Alphabet = ENGLISH) -> Position:
    options = line.get("options")
    given = parse(options | line if isinstance(options, dict) else line, _LetterpressLine)
    check_letters("board", given.board, alphabet)
    check_letters("played", given.played, alphabet)
    board, owners = _tiles(tuple(map(str.upper, given.board)), given.owners)
    seat, left = given.seat, given.left
    fewest = 1 + max(1, seat, *(int(mark) for mark in "".join(owners) if mark.isdigit()))
    players = check_range("players", given.players or fewest, fewest, MAX_SEATS)
    if max(left, default=0) >= players or len(given.taken) > players:
        raise BadPosition(f"`left` and `taken` must fit a game of {players} players.")
    order = tuple(s for s in (*range(seat, players), *range(seat)) if s not in left)
    if seat in left or len(order) < 2:
        raise BadPosition("`left` must leave `seat` and another player in the game.")

    if (given.fair_start or given.first_seat) and players != 2:
        raise BadPosition("`fair_start` and `first_seat` are for two players.")

    rounds = given.rounds_left
    have_moved = int(seat == 0) if given.first_seat else sum(other < seat for other in order)
    position = Position(
        board,
        owners,
        tuple(map(str.upper, given.played)),
        order,
        given.repeats,
        check_range("passes", given.passes, 0, len(order) - 1),
        check_range("idle_turns", given.idle_turns, 0, STALEMATE_ROUNDS * len(order) - 1),
        rounds * len(order) - have_moved if rounds else None,
        by_seat(given.taken),
    )
    is_early = bool(position.tiles.first_word_tiles) if seat == 1 else not given.played
    return replace(position, fair_start=given.fair_start and is_early and not given.passes)


def _tiles(board: Rows, owners: Rows) -> tuple[Rows, Rows]:
    if len(set(map(len, board))) > 1:
        raise BadPosition("The rows of `board` must be of one length.")
    if not 2 <= len("".join(board).replace(HOLE, "")) <= MAX_TILES:
        raise BadPosition(f"`board` must have 2 to {MAX_TILES} tiles.")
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
