"""The word lists that the pages offer, and which of them is the visitor's."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest

from flask import request

from letterhall import wire
from letterhall.rules import ENGLISH_TILES, TileSet
from letterhall.runtime import languages
from letterhall.runtime.errors import ServiceError
from letterhall.sentences import say
from letterhall.v1 import game_pb2, lexicon_pb2
from letterhall_web.pages.door import is_hall_unreachable
from letterhall_web.visitor import call, games

# `word-list-choice.js` sets it.
_COOKIE = "letterhall_words"
# By name and language, since an operator may put other words under one of these names.
_TITLES = {
    ("standard", "en"): say("Standard English"),
    ("modern", "en"): say("Modern English"),
    ("nl", "nl"): say("Dutch"),
    ("de", "de"): say("German"),
    ("fr", "fr"): say("French"),
    ("es", "es"): say("Spanish"),
}


@dataclass(frozen=True, slots=True)
class OfferedList:
    name: str
    language: str
    details: lexicon_pb2.WordListDetails

    @property
    def title(self) -> str:
        return _TITLES.get((self.name, self.language), self.name)

    @property
    def tiles(self) -> TileSet:
        return wire.tiles_from(self.details.tiles)

    @property
    def has_english_tiles(self) -> bool:
        return self.tiles == ENGLISH_TILES


@dataclass(frozen=True, slots=True)
class ListChoice:
    offered: list[OfferedList]
    chosen: OfferedList


def word_list_choice(*, details: bool = False) -> ListChoice:
    """The list in the address, or the one last picked, or else that of the page's language."""
    offered = _offered(details)
    by_name = {each.name: each for each in offered}
    language = languages.current.get().tag.partition("-")[0]
    spoken = [name for name in ("standard", language) if name in by_name]
    wishes = (
        request.args.get("words"),
        request.cookies.get(_COOKIE),
        *(name for name in spoken if by_name[name].language == language),
    )
    chosen = next((by_name[name] for name in wishes if name in by_name), offered[0])
    return ListChoice(offered, chosen)


def _offered(details: bool) -> list[OfferedList]:
    """Without the other services a page can still be looked at, so this never fails."""
    reply = game_pb2.GetWordListsResponse(names=["standard"])
    if not is_hall_unreachable():
        with suppress(ServiceError):
            reply = call(games.GetWordLists, game_pb2.GetWordListsRequest(details=details))
    # Services of the last release tell no more than names, and know only English.
    lists = reply.lists or [lexicon_pb2.WordList(name=name, language="en") for name in reply.names]
    offered = [
        OfferedList(each.name, each.language, more or lexicon_pb2.WordListDetails())
        for each, more in zip_longest(lists, reply.details)
    ]
    bundled = [name for name, _ in _TITLES]
    return sorted(offered, key=lambda each: [*bundled, each.name].index(each.name))
