"""The gRPC face of the lexicon. Checks are answered on the event loop, and the rest on threads."""

import asyncio
import re
from collections.abc import Iterator, Sized
from functools import lru_cache
from typing import Any

import grpc

from letterhall.runtime import logs
from letterhall.runtime.errors import ServiceError
from letterhall.v1 import lexicon_pb2 as pb
from letterhall.v1.lexicon_pb2_grpc import LexiconServiceServicer
from lexicon_svc import metrics
from lexicon_svc.catalog import Catalog, Choice
from lexicon_svc.definitions import senses_of
from lexicon_svc.usage import offensive_words, ranks

MAX_BATCH = 10_000
MAX_CHECKS = 1000
MAX_DEFINITIONS = 100
MAX_TILES = 81
# Even of the longest words, a message stays well under gRPC's 4 MiB.
WORDS_PER_MESSAGE = 10_000


class LexiconServicer(LexiconServiceServicer):
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        for name, words in catalog.named.items():
            metrics.LIST_WORDS.labels(name, words.hash).set(len(words.words))

    async def CheckWords(
        self, request: pb.CheckWordsRequest, context: object
    ) -> pb.CheckWordsResponse:
        words = request.words[:]  # A list is quicker to walk than the message's own container.
        _limit(words, MAX_BATCH, "words")
        if self._catalog.is_in_memory(request.list.hash):
            choice = self._choose(request.list)
        else:
            choice = await asyncio.to_thread(self._choose, request.list)
        metrics.WORDS_CHECKED.inc(len(words))
        return pb.CheckWordsResponse(list=_describe(choice), valid=choice.words.check(words))

    async def CheckWordsStream(  # type: ignore[override]
        self, _requests: object, context: "grpc.aio.ServicerContext[Any, Any]"
    ) -> None:
        while (request := await context.read()) is not grpc.aio.EOF:
            _limit(request.checks, MAX_CHECKS, "checks")
            reply = pb.CheckWordsStreamResponse()
            for check in request.checks:
                try:
                    reply.results.add(answer=await self.CheckWords(check, context))
                except ServiceError as error:
                    reply.results.add(failure={"code": error.code, "message": error.message})
            await context.write(reply)
            for request_id in request.request_ids[: len(request.checks)]:
                with logs.request(request_id):
                    logs.log_call("rpc", method="CheckWordsStream")

    def ListWordLists(
        self, request: pb.ListWordListsRequest, context: object
    ) -> pb.ListWordListsResponse:
        named = self._catalog.named.items()
        return pb.ListWordListsResponse(lists=[_describe(Choice(*item)) for item in named])

    def RankWords(self, request: pb.RankWordsRequest, context: object) -> pb.RankWordsResponse:
        _limit(request.words, MAX_BATCH, "words")
        rank_of = ranks().get
        return pb.RankWordsResponse(
            ranks=[rank_of(word.upper(), 0) if word.isascii() else 0 for word in request.words]
        )

    def DefineWords(
        self, request: pb.DefineWordsRequest, context: object
    ) -> pb.DefineWordsResponse:
        _limit(request.words, MAX_DEFINITIONS, "words")
        choice = self._choose(request.list)
        reply = pb.DefineWordsResponse(list=_describe(choice))
        for word, valid in zip(request.words, choice.words.check(request.words), strict=True):
            definition = reply.definitions.add(word=word.upper())
            if valid:
                definition.senses.extend(self._senses(definition.word, choice))
        return reply

    def FindUnusableLetters(
        self, request: pb.FindUnusableLettersRequest, context: object
    ) -> pb.FindUnusableLettersResponse:
        _limit(request.letters, MAX_TILES, "letters")
        if not re.fullmatch("[A-Za-z]*", request.letters):
            raise ServiceError("bad_request", "A board's letters must be A to Z.")
        choice = self._choose(request.list)
        letters = request.letters.upper()
        unusable = choice.words.spelling.unusable_letters(letters) if letters else ""
        return pb.FindUnusableLettersResponse(list=_describe(choice), letters=unusable)

    def ExportWords(
        self, request: pb.ExportWordsRequest, context: object
    ) -> Iterator[pb.ExportWordsResponse]:
        choice = self._choose(request.list)
        rank_of, offensive = ranks().get, offensive_words()
        for start in range(0, len(choice.words.words), WORDS_PER_MESSAGE):
            words = choice.words.words[start : start + WORDS_PER_MESSAGE]
            yield pb.ExportWordsResponse(
                list=_describe(choice),
                words=words,
                ranks=[rank_of(word, 0) for word in words],
                offensive_words=sorted(offensive.intersection(words)),
            )

    def _choose(self, reference: pb.WordListRef) -> Choice:
        choice = self._catalog.choose(reference.name, reference.hash)
        if choice.substituted:
            metrics.SUBSTITUTIONS.inc()
        return choice

    def _senses(self, word: str, choice: Choice) -> list[pb.Sense]:
        # Definitions are no part of a version, so old games get the name's current ones.
        current = self._catalog.named.get(choice.name, choice.words)
        if text := current.definitions.get(word):
            return [pb.Sense(headword=word, text=text, source=pb.SENSE_SOURCE_OPERATOR)]
        return senses_of(word)


def _describe(choice: Choice) -> pb.WordList:
    words = choice.words
    return _description(choice.name, words.hash, len(words.words), choice.substituted)


@lru_cache(64)
def _description(name: str, version: str, word_count: int, substituted: bool) -> pb.WordList:
    """Copying a message into a reply is quicker than building it."""
    return pb.WordList(name=name, hash=version, word_count=word_count, substituted=substituted)


def _limit(items: Sized, most: int, noun: str) -> None:
    if len(items) > most:
        raise ServiceError("too_large", f"Send at most {most:,} {noun}, not {len(items):,}.")
