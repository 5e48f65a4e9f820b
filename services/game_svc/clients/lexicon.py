"""What the game service asks of the lexicon service."""

from collections.abc import Awaitable, Sequence
from typing import TypeVar

import grpc

from game_svc.clients.word_checks import WordChecks
from game_svc.model.errors import bad_request
from letterhall import wire
from letterhall.rules import TileSet
from letterhall.runtime.errors import ServiceError, unavailable
from letterhall.sentences import say
from letterhall.v1 import lexicon_pb2 as pb
from letterhall.v1.lexicon_pb2_grpc import LexiconServiceStub

T = TypeVar("T")

TIMEOUT_SECONDS = 2.0
PROBE_SECONDS = 1.0


class Lexicon:
    def __init__(self, channel: grpc.aio.Channel) -> None:
        self._stub = LexiconServiceStub(channel)
        self.checks = WordChecks(self._stub)

    async def probe(self) -> list[str] | None:
        """The names of its lists, or None if it is down."""
        try:
            reply = await self._stub.ListWordLists(pb.ListWordListsRequest(), timeout=PROBE_SECONDS)
        except ServiceError:
            return None
        return [word_list.name for word_list in reply.lists]

    async def has(self, name: str, version: str) -> bool:
        """Whether it can check the words of a game that began with this list."""
        request = pb.CheckWordsRequest(list=pb.WordListRef(name=name, hash=version))
        try:
            await self._stub.CheckWords(request, timeout=PROBE_SECONDS)
        except ServiceError as error:
            if error.code != "not_found":
                raise
            return False
        return True

    async def names(self) -> list[str]:
        return [word_list.name for word_list in (await self.lists()).lists]

    async def lists(self, *, details: bool = False) -> pb.ListWordListsResponse:
        return await _answer(self._stub.ListWordLists(pb.ListWordListsRequest(details=details)))

    async def language_of(self, name: str, version: str) -> str:
        request = pb.CheckWordsRequest(list=pb.WordListRef(name=name, hash=version))
        return (await _answer(self.checks.check(request))).list.language

    async def check_offered(self, name: str) -> None:
        if name != "standard" and name not in (names := await self.names()):
            raise bad_request(
                say("`words` must be one of this hall's lists: {names}.", names=", ".join(names))
            )

    async def check(self, name: str, version: str, words: Sequence[str]) -> tuple[set[str], str]:
        """The valid words, and the version that said so: the current one if `version` is gone."""
        request = pb.CheckWordsRequest(list=pb.WordListRef(name=name, hash=version), words=words)
        reply = await _answer(self.checks.check(request))
        return {w for w, valid in zip(words, reply.valid, strict=True) if valid}, reply.list.hash

    async def unusable(self, name: str, letters: str) -> tuple[str, str, TileSet]:
        """Those of a deal's letters that are in no word, and the list's version and tiles."""
        request = pb.FindUnusableLettersRequest(list=pb.WordListRef(name=name), letters=letters)
        reply = await _answer(self._stub.FindUnusableLetters(request))
        return reply.letters, reply.list.hash, wire.tiles_from(reply.tiles)

    async def define(self, name: str, version: str, word: str) -> Sequence[pb.Sense]:
        request = pb.DefineWordsRequest(list=pb.WordListRef(name=name, hash=version), words=[word])
        return (await _answer(self._stub.DefineWords(request))).definitions[0].senses


async def _answer(call: Awaitable[T]) -> T:
    """A player must never take the lexicon's trouble for a verdict on their word."""
    try:
        return await call
    except ServiceError as error:
        if error.code == "not_found":
            raise unavailable(
                say("This hall no longer has the word list of this game."), 30
            ) from error
        raise unavailable(
            say("The word check cannot be reached. Try again in a moment.")
        ) from error
