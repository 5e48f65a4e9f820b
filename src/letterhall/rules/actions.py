"""What a player can do, and how JSON spells it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple
from unicodedata import normalize

from letterhall.rules.alphabets import Alphabet, is_tile
from letterhall.rules.refusals import BadRequest
from letterhall.rules.squares import Square
from letterhall.sentences import say

Json = dict[str, Any]

BLANK = "?"
MAX_TILES = 225


class PlacedTile(NamedTuple):
    at: Square
    letter: str
    blank: bool = False

    @property
    def on_board(self) -> str:
        return self.letter.lower() if self.blank else self.letter

    @property
    def on_rack(self) -> str:
        return BLANK if self.blank else self.letter


@dataclass(frozen=True, slots=True)
class Play:
    """Lay tiles on a crossword board."""

    tiles: tuple[PlacedTile, ...]


@dataclass(frozen=True, slots=True)
class Word:
    """Spell a word with the tiles of a Letterpress board."""

    cells: tuple[Square, ...]


@dataclass(frozen=True, slots=True)
class Swap:
    letters: str


@dataclass(frozen=True, slots=True)
class Pass:
    pass


@dataclass(frozen=True, slots=True)
class TakeOver:
    """Make the opponent's first word one's own, in a Letterpress game with a fair start."""


@dataclass(frozen=True, slots=True)
class Resign:
    pass


@dataclass(frozen=True, slots=True)
class Challenge:
    pass


@dataclass(frozen=True, slots=True)
class Accept:
    pass


Move = Play | Word | Swap | Pass | TakeOver
Action = Move | Resign | Challenge | Accept


def parse_action(data: object) -> Action:
    """Read an action from JSON. Letter case never matters, and unknown keys are ignored."""
    if not isinstance(data, Mapping):
        raise BadRequest(say("An action must be a JSON object."))
    match data.get("type"):
        case "play":
            return Play(tuple(_parse_tile(tile) for tile in _list_in(data, "tiles")))
        case "word":
            return Word(tuple(Square.parse(cell) for cell in _list_in(data, "cells")))
        case "swap":
            return Swap(_parse_swapped(data.get("letters")))
        case "pass":
            return Pass()
        case "take_over":
            return TakeOver()
        case "resign":
            return Resign()
        case "challenge":
            return Challenge()
        case "accept":
            return Accept()
    raise BadRequest(
        say(
            "An action's `type` must be play, word, swap, pass, take_over, resign, challenge "
            "or accept."
        )
    )


def action_to_json(action: Action) -> Json:
    match action:
        case Play(tiles):
            return {"type": "play", "tiles": [_tile_to_json(tile) for tile in tiles]}
        case Word(cells):
            return {"type": "word", "cells": [str(cell) for cell in cells]}
        case Swap(letters):
            return {"type": "swap", "letters": letters}
        case TakeOver():
            return {"type": "take_over"}
    return {"type": type(action).__name__.lower()}


def letters_named(action: Action) -> str:
    match action:
        case Play(tiles):
            return "".join(tile.letter for tile in tiles)
        case Swap(letters):
            return letters.replace(BLANK, "")
    return ""


def folded(move: Play | Swap, alphabet: Alphabet) -> Play | Swap:
    """With É as E where the language has it so. A tile never becomes two."""

    def tile_for(letter: str) -> str:
        return tile if len(tile := alphabet.fold(letter)) == 1 else letter

    if isinstance(move, Swap):
        return Swap("".join(map(tile_for, move.letters)))
    return Play(tuple(tile._replace(letter=tile_for(tile.letter)) for tile in move.tiles))


def _list_in(data: Mapping[str, object], key: str) -> list[object]:
    items = data.get(key)
    if not isinstance(items, list) or len(items) > MAX_TILES:
        raise BadRequest(
            say(
                "`{key}` must be a list of at most {max_tiles} items.", key=key, max_tiles=MAX_TILES
            )
        )
    return items


def _parse_tile(data: object) -> PlacedTile:
    if not isinstance(data, Mapping):
        raise BadRequest(say('A tile must be an object such as {{"at": "H8", "letter": "G"}}.'))
    letter, blank = data.get("letter"), data.get("blank")
    tile = _as_tiles(letter)
    if tile is None or len(tile) != 1 or tile == BLANK:
        raise BadRequest(say("A tile's `letter` must be one of the game's letters, like A to Z."))
    if blank is not None and not isinstance(blank, bool):
        raise BadRequest(say("A tile's `blank` must be true or false."))
    return PlacedTile(Square.parse(data.get("at")), tile, bool(blank))


def _parse_swapped(letters: object) -> str:
    if (tiles := _as_tiles(letters)) is None:
        raise BadRequest(say("`letters` must be the tiles to swap, with ? for a blank."))
    return tiles


def _as_tiles(text: object) -> str | None:
    """In upper case, if it has only blanks and what may be a tile in some alphabet."""
    if not isinstance(text, str) or len(text) > MAX_TILES:
        return None
    if text.isascii() and text.isalpha():
        return text.upper()
    text = normalize("NFC", text)
    fits = (c == BLANK or (is_tile(c.upper()) and c.upper().lower() == c.lower()) for c in text)
    return text.upper() if all(fits) else None


def _tile_to_json(tile: PlacedTile) -> Json:
    data: Json = {"at": str(tile.at), "letter": tile.letter}
    if tile.blank:
        data["blank"] = True
    return data
