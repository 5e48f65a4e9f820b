"""What a player can do, and how JSON spells it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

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
class Resign:
    pass


@dataclass(frozen=True, slots=True)
class Challenge:
    pass


@dataclass(frozen=True, slots=True)
class Accept:
    pass


Move = Play | Word | Swap | Pass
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
        case "resign":
            return Resign()
        case "challenge":
            return Challenge()
        case "accept":
            return Accept()
    raise BadRequest(
        say("An action's `type` must be play, word, swap, pass, resign, challenge or accept.")
    )


def action_to_json(action: Action) -> Json:
    match action:
        case Play(tiles):
            return {"type": "play", "tiles": [_tile_to_json(tile) for tile in tiles]}
        case Word(cells):
            return {"type": "word", "cells": [str(cell) for cell in cells]}
        case Swap(letters):
            return {"type": "swap", "letters": letters}
    return {"type": type(action).__name__.lower()}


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
    if not isinstance(letter, str) or not re.fullmatch("[A-Za-z]", letter):
        raise BadRequest(say("A tile's `letter` must be one letter from A to Z."))
    if blank is not None and not isinstance(blank, bool):
        raise BadRequest(say("A tile's `blank` must be true or false."))
    return PlacedTile(Square.parse(data.get("at")), letter.upper(), bool(blank))


def _parse_swapped(letters: object) -> str:
    if not isinstance(letters, str) or not re.fullmatch(f"[A-Za-z?]{{,{MAX_TILES}}}", letters):
        raise BadRequest(say("`letters` must be the tiles to swap, A to Z, with ? for a blank."))
    return letters.upper()


def _tile_to_json(tile: PlacedTile) -> Json:
    data: Json = {"at": str(tile.at), "letter": tile.letter}
    if tile.blank:
        data["blank"] = True
    return data
