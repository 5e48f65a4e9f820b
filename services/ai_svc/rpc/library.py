"""Word lists from the lexicon service, kept on disk by hash, each with its computer player."""

import hashlib
import re
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import nullcontext
from pathlib import Path

import grpc
import orjson

from ai_svc.computer import Computer
from ai_svc.words.word_list import EngineWords, read_sealed, write_sealed
from letterhall import wire
from letterhall.rules import ENGLISH_TILES, Json, TileSet
from letterhall.runtime.errors import ServiceError, unavailable
from letterhall.runtime.logs import log
from letterhall.runtime.status import from_rpc
from letterhall.sentences import say
from letterhall.v1 import lexicon_pb2
from letterhall.v1.lexicon_pb2_grpc import LexiconServiceStub

STANDARD = "standard"
LISTS_IN_MEMORY = 8
EXPORT_SECONDS = 60
# Long enough for a list of the usual size, so that its first call is seldom refused.
PATIENCE_SECONDS = 2
LARGE_LIST_BYTES = 5 * 2**20


def awaited(future: Future[Computer], is_new: bool) -> Computer:
    try:
        return future.result(PATIENCE_SECONDS if is_new else 0)
    except TimeoutError:
        message = say("The computer is reading a word list. Try again in a moment.")
        raise ServiceError("unavailable", message, retry_after=1, preparing=True) from None


class Library:
    """A list is prepared on a thread of its own, and only the call that set that off waits."""

    def __init__(self, lexicon: LexiconServiceStub, folder: Path) -> None:
        self._lexicon = lexicon
        self._folder = folder
        self._open: dict[str, Computer] = {}  # least recently used first
        self._preparing: dict[str, Future[Computer]] = {}
        self._shelving = threading.Lock()
        self._building_large = threading.Lock()  # Two at once would double the peak of memory.

    def computer(self, name: str, words_hash: str) -> Computer:
        """The player for that version of a list, or for its current one if that is gone."""
        if not re.fullmatch("([0-9a-f]{64})?", words_hash):
            raise ServiceError("bad_request", "A word list's hash is 64 hexadecimal digits.")
        return awaited(*self._opening(self._version(name, words_hash)))

    def warm(self) -> None:
        """Open the standard list: the last one seen, if the lexicon service is away."""
        note = self._folder / f"{STANDARD}.hash"
        try:
            version = self._version(STANDARD, "")
        except ServiceError:
            if not (last := read_sealed(note)):
                raise
            version = bytes(last).decode()
        self._opening(version)[0].result()
        write_sealed(note, version.encode())

    def _version(self, name: str, words_hash: str) -> str:
        is_known = words_hash in self._open or words_hash in self._preparing
        if is_known or self._path(words_hash).exists():
            return words_hash
        wanted = lexicon_pb2.WordListRef(name=name, hash=words_hash)
        reply = self._lexicon.CheckWords(lexicon_pb2.CheckWordsRequest(list=wanted))
        return str(reply.list.hash)

    def _opening(self, words_hash: str) -> tuple[Future[Computer], bool]:
        """The player to come, and whether its preparation has only now begun."""
        future = Future[Computer]()
        with self._shelving:
            if computer := self._open.pop(words_hash, None):
                self._open[words_hash] = computer
                future.set_result(computer)
                return future, False
            if words_hash in self._preparing:
                return self._preparing[words_hash], False
            self._preparing[words_hash] = future
        threading.Thread(target=self._prepare, args=[words_hash, future], daemon=True).start()
        return future, True

    def _prepare(self, words_hash: str, future: Future[Computer]) -> None:
        try:
            words = self._stored(words_hash) or self._fetched(words_hash)
            computer = Computer(words)
            with self._building_large if len(words.text) > LARGE_LIST_BYTES else nullcontext():
                computer.warm()
        except Exception as error:
            log.warning("word list not prepared", hash=words_hash, reason=repr(error))
            with self._shelving:
                del self._preparing[words_hash]
            future.set_exception(error)
            return
        with self._shelving:
            self._open[words_hash] = computer
            del self._preparing[words_hash]
            if len(self._open) > LISTS_IN_MEMORY:
                del self._open[next(iter(self._open))]
        log.info("word list ready", hash=words_hash)
        future.set_result(computer)

    def _stored(self, words_hash: str) -> EngineWords | None:
        content = read_sealed(self._path(words_hash))
        if content is None:
            self._path(words_hash).unlink(missing_ok=True)
            return None
        usage, _, text = bytes(content).partition(b"\n")
        return self._words(words_hash, text, *orjson.loads(usage))

    def _fetched(self, words_hash: str) -> EngineWords:
        wanted = lexicon_pb2.WordListRef(hash=words_hash)
        request, tiles = lexicon_pb2.ExportWordsRequest(list=wanted, packed=True), None
        runs, ranks, offensive, coarse = [], dict[str, int](), list[str](), list[str]()
        try:
            for run in self._lexicon.ExportWords(request, timeout=EXPORT_SECONDS):
                tiles = tiles or wire.tiles_from(run.tiles)
                runs.append(run.text)
                ranks |= {w: rank for rank, w in enumerate(run.common_words, start=1) if w}
                # A lexicon service of the last release does not pack.
                words = run.words[:]
                runs.append("\n".join([*words, ""]).encode())
                ranks |= {w: rank for w, rank in zip(words, run.ranks, strict=True) if rank}
                offensive += run.offensive_words
                coarse += run.coarse_words
        except grpc.RpcError as error:
            raise from_rpc(error, "lexicon") from error
        text = b"".join(runs)
        if hashlib.sha256(text).hexdigest() != words_hash:
            raise unavailable(say("The word list arrived damaged."))
        usage = ranks, offensive, coarse, (tiles or ENGLISH_TILES).to_json()
        write_sealed(self._path(words_hash), b"\n".join((orjson.dumps(usage), text)))
        return self._words(words_hash, text, *usage)

    def _words(
        self,
        words_hash: str,
        text: bytes,
        ranks: dict[str, int],
        offensive: Sequence[str],
        coarse: Sequence[str] = (),
        tiles: Json | None = None,
    ) -> EngineWords:
        return EngineWords(
            words_hash,
            text,
            ranks,
            frozenset(offensive),
            self._folder,
            coarse=frozenset(coarse),
            tiles=TileSet.from_json(tiles) if tiles else ENGLISH_TILES,
        )

    def _path(self, words_hash: str) -> Path:
        return self._folder / f"{words_hash}.list"
