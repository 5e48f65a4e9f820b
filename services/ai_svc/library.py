"""Word lists from the lexicon service, kept on disk by hash, each with its computer player."""

import hashlib
import re
import threading
from pathlib import Path

import grpc
import orjson

from ai_svc.computer import Computer
from ai_svc.word_list import WordList, read_sealed, write_sealed
from letterhall.runtime.errors import ServiceError, unavailable
from letterhall.runtime.logs import log
from letterhall.runtime.status import from_rpc
from letterhall.v1 import lexicon_pb2
from letterhall.v1.lexicon_pb2_grpc import LexiconServiceStub

STANDARD = "standard"
LISTS_IN_MEMORY = 6
EXPORT_SECONDS = 60
PATIENCE_SECONDS = 2


class Library:
    def __init__(self, lexicon: LexiconServiceStub, folder: Path) -> None:
        self._lexicon = lexicon
        self._folder = folder
        self._open: dict[str, Computer] = {}  # least recently used first
        self._opening = threading.Lock()
        self._shelving = threading.Lock()

    def computer(self, name: str, words_hash: str) -> Computer:
        """The player for that version of a list, or for its current one if that is gone."""
        if not re.fullmatch("([0-9a-f]{64})?", words_hash):
            raise ServiceError("bad_request", "A word list's hash is 64 hexadecimal digits.")
        if words_hash and (known := self._at_hand(words_hash)):
            return known
        wanted = lexicon_pb2.WordListRef(name=name, hash=words_hash)
        current = self._lexicon.CheckWords(lexicon_pb2.CheckWordsRequest(list=wanted)).list.hash
        return self._at_hand(current) or self._opened(current)

    def warm(self) -> None:
        """Open the standard list: the last one seen, if the lexicon service is away."""
        note = self._folder / f"{STANDARD}.hash"
        try:
            write_sealed(note, self.computer(STANDARD, "").words.hash.encode())
        except ServiceError:
            last = read_sealed(note)
            if not (last and self._at_hand(bytes(last).decode())):
                raise

    def _at_hand(self, words_hash: str) -> Computer | None:
        """From memory or disk."""
        with self._shelving:
            if computer := self._open.pop(words_hash, None):
                self._open[words_hash] = computer
                return computer
        return self._opened(words_hash) if self._path(words_hash).exists() else None

    def _opened(self, words_hash: str) -> Computer:
        # One at a time, so that a rush of calls builds a list once and cannot fill the threads.
        if not self._opening.acquire(timeout=PATIENCE_SECONDS):
            raise unavailable("The computer is reading a word list. Try again in a moment.")
        try:
            if computer := self._open.get(words_hash):
                return computer
            computer = Computer(self._stored(words_hash) or self._fetched(words_hash))
            computer.warm()
            with self._shelving:
                self._open[words_hash] = computer
                if len(self._open) > LISTS_IN_MEMORY:
                    del self._open[next(iter(self._open))]
            log.info("word list ready", hash=words_hash)
            return computer
        finally:
            self._opening.release()

    def _stored(self, words_hash: str) -> WordList | None:
        content = read_sealed(self._path(words_hash))
        if content is None:
            self._path(words_hash).unlink(missing_ok=True)
            return None
        text, ranks, offensive = orjson.loads(content)
        return WordList(words_hash, text.encode(), ranks, frozenset(offensive), self._folder)

    def _fetched(self, words_hash: str) -> WordList:
        request = lexicon_pb2.ExportWordsRequest(list=lexicon_pb2.WordListRef(hash=words_hash))
        runs, ranks, offensive = [], dict[str, int](), list[str]()
        try:
            for run in self._lexicon.ExportWords(request, timeout=EXPORT_SECONDS):
                runs.append("".join(f"{word}\n" for word in run.words))
                ranks |= {w: rank for w, rank in zip(run.words, run.ranks, strict=True) if rank}
                offensive += run.offensive_words
        except grpc.RpcError as error:
            raise from_rpc(error, "lexicon") from error
        text = "".join(runs)
        if hashlib.sha256(text.encode()).hexdigest() != words_hash:
            raise unavailable("The word list arrived damaged.")
        write_sealed(self._path(words_hash), orjson.dumps([text, ranks, offensive]))
        return WordList(words_hash, text.encode(), ranks, frozenset(offensive), self._folder)

    def _path(self, words_hash: str) -> Path:
        return self._folder / f"{words_hash}.words"
