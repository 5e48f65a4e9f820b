"""The words that the computer plays with, and a place to keep what is built from them."""

import hashlib
import logging
import mmap
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from letterhall.rules import ENGLISH_TILES, Alphabet, TileSet

log = logging.getLogger(__name__)
_RUN_BYTES = 2**16


@dataclass(frozen=True, eq=False)
class EngineWords:
    hash: str
    """Names this version of the words, whatever their ranks."""
    text: bytes = field(repr=False)
    """Distinct words in UTF-8, sorted, each followed by a newline."""
    ranks: Mapping[str, int] = field(default_factory=dict, repr=False)
    """The place of each everyday word by frequency, from 1. Other words are absent."""
    offensive: frozenset[str] = field(default=frozenset(), repr=False)
    """Valid words that the computer neither plays nor suggests. Its opponents may play them."""
    cache_dir: Path | None = None
    coarse: frozenset[str] = field(default=frozenset(), repr=False, kw_only=True)
    """Milder words, which the easy levels do not know."""
    tiles: TileSet = field(default=ENGLISH_TILES, repr=False, kw_only=True)

    @classmethod
    def of(
        cls,
        words: Iterable[str],
        ranks: Mapping[str, int] | None = None,
        offensive: Iterable[str] = (),
        cache_dir: Path | None = None,
        *,
        coarse: Iterable[str] = (),
        tiles: TileSet = ENGLISH_TILES,
    ) -> Self:
        """A list of upper-case `words`. Ranks of words outside it are dropped."""
        distinct = set(words)
        text = "".join(f"{word}\n" for word in sorted(distinct)).encode()
        return cls(
            hashlib.sha256(text).hexdigest(),
            text,
            {word: rank for word, rank in (ranks or {}).items() if word in distinct},
            frozenset(offensive) & distinct,
            cache_dir,
            coarse=frozenset(coarse) & distinct,
            tiles=tiles,
        )

    @property
    def alphabet(self) -> Alphabet:
        return self.tiles.alphabet

    def for_family(self, own: Iterable[str]) -> Self:
        """With the coarse words and a hall's `own` counted as offensive.

        Nothing built from it is stored, or each word that a hall adds would leave files behind.
        """
        listed = filter(self.__contains__, map(self.alphabet.fold, own))
        return replace(self, offensive=self.offensive.union(self.coarse, listed), cache_dir=None)

    def __contains__(self, word: object) -> bool:
        wanted, text = str(word).encode(), self.text
        low, high = 0, len(text)
        while low < high:
            start = text.rfind(b"\n", 0, (low + high) // 2) + 1
            end = text.index(b"\n", start)
            if text[start:end] == wanted:
                return True
            low, high = (end + 1, high) if text[start:end] < wanted else (low, start)
        return False

    def shortest(self, count: int) -> list[str]:
        """In order, every word up to the least length that gives `count` of them."""
        lengths, longest = Counter[int](), 0
        for run in self._runs():
            lengths.update(map(len, run))
        for longest in sorted(lengths):
            if (count := count - lengths[longest]) <= 0:
                break
        return self.no_longer_than(longest)

    def no_longer_than(self, length: int) -> list[str]:
        return [word for run in self._runs() for word in run if len(word) <= length]

    def _runs(self) -> Iterator[list[str]]:
        """A few words at a time: splitting a large list at once would stall every other thread."""
        start, text = 0, self.text
        while start < len(text):
            end = text.find(b"\n", start + _RUN_BYTES) + 1 or len(text)
            yield text[start:end].decode().split()
            start = end

    def split(self) -> list[str]:
        """Every word, in order. The list is large, so do not keep it."""
        return self.text.decode().split()

    @cached_property
    def _cache_key(self) -> str:
        """Covers the ranks and offensive words too, since what is built may depend on them."""
        parts = (
            self.hash,
            self.alphabet.letters,
            sorted(self.ranks.items()),
            sorted(self.offensive),
            sorted(self.coarse),
        )
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]

    def cached(self, name: str, build: Callable[[], bytes]) -> memoryview:
        """What `build` returns, built once for these words and memory-mapped from then on.

        Put a format version in `name`. Without a writable cache the bytes stay in memory.
        """
        if self.cache_dir is None:
            return memoryview(build())
        path = self.cache_dir / f"{self._cache_key}.{name}"
        if (stored := read_sealed(path)) is not None:
            return stored
        built = build()
        write_sealed(path, built)
        return read_sealed(path) or memoryview(built)


_SEAL_SIZE = hashlib.sha256().digest_size


def read_sealed(path: Path) -> memoryview | None:
    """Map a file of `write_sealed`. None if it is absent or damaged."""
    try:
        with path.open("rb") as file:
            mapped = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except (OSError, ValueError):
        return None
    content, seal = mapped[:-_SEAL_SIZE], mapped[-_SEAL_SIZE:]
    return content if hashlib.sha256(content).digest() == seal else None


def write_sealed(path: Path, content: bytes) -> None:
    """Store `content` and its checksum at once or not at all: processes share the cache."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch, path.name)
            with draft.open("wb") as file:
                file.writelines((content, hashlib.sha256(content).digest()))
            draft.replace(path)
    except OSError as error:
        log.warning("cannot write to the cache: %s", error)
