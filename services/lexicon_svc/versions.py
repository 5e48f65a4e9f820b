"""Every version of a list that a game may still be using, on disk."""

import gzip
import hashlib
import json
import os
import re
import tempfile
import threading
import zlib
from pathlib import Path

from letterhall.rules import TileSet
from letterhall.runtime.logs import log
from lexicon_svc.bundled import summaries
from lexicon_svc.lists import ENGLISH_TRAITS, Packed, Traits, WordList, lines_of

OLD_VERSIONS_IN_MEMORY = 8
_HASH = re.compile(r"[0-9a-f]{64}")
_DAMAGE = (gzip.BadGzipFile, EOFError, zlib.error, ValueError, KeyError, TypeError)


class VersionStore:
    """A folder that any number of replicas may share.

    A version is `HASH.txt.gz`, with `HASH.json` for its traits unless they are plain English.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._loading = threading.Lock()
        self.loaded: dict[str, WordList] = {}  # oldest first

    def save(self, words: WordList) -> None:
        """The traits go first, so that no replica finds the words without them."""
        if words.traits != ENGLISH_TRAITS:
            traits = {"tiles": words.tiles.to_json(), "modelled_on": words.traits.modelled_on}
            self._write(self._traits_path(words.hash), json.dumps(traits).encode())
        self._write(self._path(words.hash), words.gzipped())

    def may_have(self, version: str) -> bool:
        return bool(_HASH.fullmatch(version)) and self._path(version).exists()

    def find(self, version: str) -> WordList | None:
        """A miss is not remembered, since another replica may store the version at any time."""
        if words := self.loaded.get(version):
            return words
        if not self.may_have(version):
            return None
        with self._loading:
            try:
                words = self.loaded[version] = self.loaded.get(version) or self._load(version)
            except (FileNotFoundError, *_DAMAGE):
                log.error("stored word list is damaged", path=str(self._path(version)))
                return None
            if len(self.loaded) > OLD_VERSIONS_IN_MEMORY:
                del self.loaded[next(iter(self.loaded))]
            return words

    def _load(self, version: str) -> WordList:
        gzipped, digest, count = self._path(version).read_bytes(), hashlib.sha256(), 0
        traits = self._traits(version)
        letters = f"\n{traits.tiles.alphabet.letters}"
        for text in lines_of(gzipped):
            digest.update(text)
            count += text.count(b"\n")
            if text.decode().strip(letters):
                raise ValueError("the file of its alphabet is lost")
        if digest.hexdigest() != version:
            raise ValueError("these are other words")
        return WordList(Packed(version, count, lambda: gzipped), traits=traits)

    def _traits(self, version: str) -> Traits:
        try:
            stored = json.loads(self._traits_path(version).read_bytes())
        except FileNotFoundError:
            return ENGLISH_TRAITS
        # A later release may have stored it, after a language that this one lacks.
        model = stored["modelled_on"] if stored["modelled_on"] in summaries() else None
        return Traits(TileSet.from_json(stored["tiles"]), model)

    def _write(self, path: Path, content: bytes) -> None:
        if path.exists() and path.read_bytes() == content:
            return
        self._folder.mkdir(parents=True, exist_ok=True)
        # Renamed into place, so that another replica never reads half a file.
        with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
            draft = Path(scratch, path.name)
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)

    def _path(self, version: str) -> Path:
        return self._folder / f"{version}.txt.gz"

    def _traits_path(self, version: str) -> Path:
        return self._folder / f"{version}.json"
