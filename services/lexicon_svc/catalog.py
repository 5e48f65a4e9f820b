"""The named lists, and every version of them that a game may still be using."""

import gzip
import hashlib
import os
import re
import tempfile
import threading
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from letterhall.runtime.errors import ServiceError
from letterhall.runtime.logs import log
from letterhall.sentences import say
from lexicon_svc.lists import STANDARD, WordList

OLD_VERSIONS_IN_MEMORY = 8
MAX_NAME_LENGTH = 40
_HASH = re.compile(r"[0-9a-f]{64}")


class Choice(NamedTuple):
    """The version that answers a call. `substituted` says that the one asked for is gone."""

    name: str
    words: WordList
    substituted: bool = False


class VersionStore:
    """A folder with a file for each version. Any number of replicas may share it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._loading = threading.Lock()
        self.loaded: dict[str, WordList] = {}  # oldest first

    def save(self, words: WordList) -> None:
        path, text = self._path(words.hash), words.as_bytes()
        if path.exists() and _unpack(path) == text:
            return
        self._folder.mkdir(parents=True, exist_ok=True)
        # Renamed into place, so that another replica never reads half a file.
        with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
            draft = Path(scratch, path.name)
            with draft.open("wb") as file:
                file.write(gzip.compress(text, compresslevel=1))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)

    def find(self, version: str) -> WordList | None:
        """A miss is not remembered, since another replica may store the version at any time."""
        if not _HASH.fullmatch(version):
            return None
        if words := self.loaded.get(version):
            return words
        with self._loading:
            try:
                words = self.loaded[version] = self.loaded.get(version) or self._load(version)
            except FileNotFoundError:
                return None
            if len(self.loaded) > OLD_VERSIONS_IN_MEMORY:
                del self.loaded[next(iter(self.loaded))]
            return words

    def _load(self, version: str) -> WordList:
        path = self._path(version)
        text = _unpack(path)
        if hashlib.sha256(text).hexdigest() != version:
            log.error("stored word list is damaged", path=str(path))
            raise FileNotFoundError(path)
        return WordList(text.decode("ascii").split())

    def _path(self, version: str) -> Path:
        return self._folder / f"{version}.txt.gz"


def _unpack(path: Path) -> bytes:
    """The file's text, or nothing if it is damaged."""
    try:
        return gzip.decompress(path.read_bytes())
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return b""


class Catalog:
    def __init__(self, named: Mapping[str, WordList], store: VersionStore) -> None:
        self.named = dict(sorted(named.items(), key=lambda item: (item[0] != STANDARD, item[0])))
        self._current = {words.hash: words for words in named.values()}
        self._store = store
        for words in self._current.values():
            store.save(words)
            # Builds its index now, which on a busy machine would outlast a first deal's deadline.
            words.spelling.unusable_letters("")

    def is_in_memory(self, version: str) -> bool:
        """Whether `choose` can do without the disk."""
        return not version or version in self._current or version in self._store.loaded

    def choose(self, name: str, version: str) -> Choice:
        """Follow a `WordListRef`: the exact version if it can be had, else the name's current."""
        if version:
            if words := self._current.get(version) or self._store.find(version):
                return Choice(name[:MAX_NAME_LENGTH], words)
            if not name:
                raise ServiceError(
                    "not_found", say("No word list has the hash {hash}.", hash=repr(version[:64]))
                )
        name = name or STANDARD
        if name not in self.named:
            raise ServiceError(
                "not_found",
                say(
                    "No word list is named {name}. Choose from: {names}.",
                    name=repr(name[:64]),
                    names=", ".join(self.named),
                ),
            )
        return Choice(name, self.named[name], substituted=bool(version))
