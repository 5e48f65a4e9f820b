"""The gRPC face of the lexicon.

Checks and a rack's anagrams are answered on the event loop. Reading a list and the other searches
have a thread each, so that however many wait for them, nobody else does.
"""

import asyncio
from collections.abc import Callable, Iterator, Sized
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any, TypeVar

import grpc

from letterhall.rules import ENGLISH
from letterhall.runtime import logs
from letterhall.runtime.calls import too_busy
from letterhall.runtime.errors import ServiceError
from letterhall.v1 import lexicon_pb2 as pb
from letterhall.v1.lexicon_pb2_grpc import LexiconServiceServicer
from lexicon_svc import metrics
from lexicon_svc.catalog import Catalog, Choice
from lexicon_svc.definitions import senses_of
from lexicon_svc.messages import describe, details_of, export, tiles_message
from lexicon_svc.own_senses import OwnSenses
from lexicon_svc.search import MAX_SIGNS, Search, SearchError, SearchTooLong

T = TypeVar("T")

MAX_BATCH = 10_000
MAX_CHECKS = 1000
MAX_DEFINITIONS = 100
MAX_TILES = 81
USUAL_PAGE = 1000
MAX_PAGE = 10_000
# Each holds one of the server's places for calls, which checks need too.
MAX_SEARCHES_WAITING = 64


class LexiconServicer(LexiconServiceServicer):
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._reader = ThreadPoolExecutor(1, "read")
        self._searcher = ThreadPoolExecutor(1, "search")
        self._searches_waiting = 0
        for name, words in catalog.named.items():
            metrics.LIST_WORDS.labels(name, words.hash).set(words.word_count)

    async def CheckWords(
        self, request: pb.CheckWordsRequest, context: object
    ) -> pb.CheckWordsResponse:
        if reply := self._check_at_once(request):
            return reply
        choice = await self._choose_soon(request.list)
        if request.words:
            await _on(self._reader, choice.words.members)
        return _checked(choice, request.words[:])

    async def CheckWordsStream(  # type: ignore[override]
        self, _requests: object, context: "grpc.aio.ServicerContext[Any, Any]"
    ) -> None:
        while (request := await context.read()) is not grpc.aio.EOF:
            _limit(request.checks, MAX_CHECKS, "checks")
            reply = pb.CheckWordsStreamResponse()
            for check in request.checks:
                try:
                    if not (answer := self._check_at_once(check)):
                        raise ServiceError("not_loaded", "Ask CheckWords, which reads the list.")
                    reply.results.add(answer=answer)
                except ServiceError as error:
                    reply.results.add(failure={"code": error.code, "message": error.message})
            await context.write(reply)
            for request_id in request.request_ids[: len(request.checks)]:
                with logs.request(request_id):
                    logs.log_call("rpc", method="CheckWordsStream")

    def ListWordLists(
        self, request: pb.ListWordListsRequest, context: object
    ) -> pb.ListWordListsResponse:
        named = self._catalog.named
        return pb.ListWordListsResponse(
            lists=[describe(Choice(*item)) for item in named.items()],
            details=[details_of(words) for words in named.values() if request.details],
        )

    async def FindWords(
        self, request: pb.FindWordsRequest, context: object
    ) -> pb.FindWordsResponse:
        if not (kind := request.WhichOneof("search")):
            raise ServiceError("bad_request", "Give one of anagram, from_letters and pattern.")
        size, after = request.page_size or USUAL_PAGE, request.page_token
        _limit(range(size), MAX_PAGE, "words for a page")
        choice = await self._choose_soon(request.list)
        words = choice.words
        try:
            search = Search.parse(kind, getattr(request, kind), words.alphabet)
        except SearchError as error:
            code = "too_large" if isinstance(error, SearchTooLong) else "bad_request"
            raise ServiceError(code, str(error)) from None
        if len(after) > MAX_SIGNS or not words.alphabet.spells(after):
            raise ServiceError("bad_request", "That page_token is from no search of this list.")

        def find() -> pb.FindWordsResponse:
            found = search.run(words.spelling)
            page = list(islice(found.words(after), size + 1))
            has_more = len(page) > size
            return pb.FindWordsResponse(
                list=describe(_counted(choice)),
                words=page[:size],
                next_page_token=page[size - 1] if has_more else "",
                total=found.count() if has_more or after else len(page),
            )

        if search.is_quick and words.can_search_at_once:
            return find()
        if self._searches_waiting >= MAX_SEARCHES_WAITING:
            raise too_busy()
        self._searches_waiting += 1
        try:
            if not words.can_search_at_once:
                await _on(self._reader, lambda: words.spelling)
            return await _on(self._searcher, find)
        finally:
            self._searches_waiting -= 1

    def RankWords(self, request: pb.RankWordsRequest, context: object) -> pb.RankWordsResponse:
        _limit(request.words, MAX_BATCH, "words")
        words = self._choose(request.list).words
        rank_of = words.usage.ranks.get
        return pb.RankWordsResponse(ranks=[rank_of(word, 0) for word in words.fold(request.words)])

    def DefineWords(
        self, request: pb.DefineWordsRequest, context: object
    ) -> pb.DefineWordsResponse:
        _limit(request.words, MAX_DEFINITIONS, "words")
        choice = self._choose(request.list)
        words = choice.words
        # Definitions are no part of a version, so old games get the name's current ones.
        current = self._catalog.named.get(choice.name, words)
        bundled = senses_of if words.language == "en" else lambda _word: []
        senses = OwnSenses(current.definitions, current.alphabet, bundled)
        reply = pb.DefineWordsResponse(list=describe(choice))
        for word, valid in zip(words.fold(request.words), words.check(request.words), strict=True):
            reply.definitions.add(word=word, senses=senses.of(word) if valid else [])
        return reply

    async def FindUnusableLetters(
        self, request: pb.FindUnusableLettersRequest, context: object
    ) -> pb.FindUnusableLettersResponse:
        _limit(request.letters, MAX_TILES, "letters")
        choice = _counted(await self._choose_soon(request.list))
        words, alphabet = choice.words, choice.words.alphabet
        if not alphabet.spells(letters := alphabet.fold(request.letters)):
            allowed = "A to Z" if alphabet.letters == ENGLISH.letters else f"of {alphabet.letters}"
            raise ServiceError("bad_request", f"A board's letters must be {allowed}.")
        reply = pb.FindUnusableLettersResponse(
            list=describe(choice), tiles=tiles_message(words.tiles)
        )
        if letters:
            if not words.can_search_at_once:
                await _on(self._reader, lambda: words.spelling)
            reply.letters = await asyncio.to_thread(words.spelling.unusable_letters, letters)
        if not words.can_check_at_once:
            self._reader.submit(words.prepare)  # A game is being dealt, and its moves will follow.
        return reply

    def ExportWords(
        self, request: pb.ExportWordsRequest, context: object
    ) -> Iterator[pb.ExportWordsResponse]:
        yield from export(self._choose(request.list), packed=request.packed)

    def _check_at_once(self, request: pb.CheckWordsRequest) -> pb.CheckWordsResponse | None:
        words = request.words[:]  # A list is quicker to walk than the message's own container.
        _limit(words, MAX_BATCH, "words")
        choice = self._catalog.choose_at_once(request.list.name, request.list.hash)
        if choice is None or (words and not choice.words.can_check_at_once):
            return None
        return _checked(choice, words)

    async def _choose_soon(self, reference: pb.WordListRef) -> Choice:
        name, version = reference.name, reference.hash
        return self._catalog.choose_at_once(name, version) or await asyncio.to_thread(
            self._catalog.choose, name, version
        )

    def _choose(self, reference: pb.WordListRef) -> Choice:
        return _counted(self._catalog.choose(reference.name, reference.hash))


def _checked(choice: Choice, words: list[str]) -> pb.CheckWordsResponse:
    metrics.WORDS_CHECKED.inc(len(words))
    valid = choice.words.check(words) if words else []
    return pb.CheckWordsResponse(list=describe(_counted(choice)), valid=valid)


def _counted(choice: Choice) -> Choice:
    if choice.substituted:
        metrics.SUBSTITUTIONS.inc()
    return choice


def _on(thread: ThreadPoolExecutor, work: Callable[[], T]) -> "asyncio.Future[T]":
    return asyncio.wrap_future(thread.submit(work))


def _limit(items: Sized, most: int, noun: str) -> None:
    if len(items) > most:
        raise ServiceError("too_large", f"Send at most {most:,} {noun}, not {len(items):,}.")
