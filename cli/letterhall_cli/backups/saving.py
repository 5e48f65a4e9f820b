"""Taking a backup, while the hall may be serving."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from game_svc.model.clock import system_clock
from game_svc.settings import DatabaseSettings
from game_svc.storage import transfer
from game_svc.storage.last_backup import note_backup
from game_svc.storage.migrate import FORMAT, stored_format
from letterhall.runtime.errors import StartupError
from letterhall_cli.backups import archive, setup

# The lexicon's folder of versions, each in files whose names begin with its hash.
VERSIONS = "word-lists"
VERSION_FILE = r"[0-9a-f]{64}\.[\w.-]+"


def save(hall: DatabaseSettings, file: Path) -> tuple[int, bool]:
    """Returns how many games it holds, and whether it has the word lists of all that go on."""
    taken_at_ms, is_whole = system_clock(), True

    def add_files(copy: Path) -> None:
        nonlocal is_whole
        versions, in_play = _versions_used(copy)
        stored = (hall.data_dir / VERSIONS).glob("*")
        wanted = [
            each
            for each in stored
            if re.fullmatch(VERSION_FILE, each.name) and _version_of(each) in versions
        ]
        is_whole = in_play <= set(map(_version_of, wanted))
        archive.seal(copy, _read(hall.data_dir, wanted), taken_at_ms)

    games = transfer.backup(hall.url, file, add_files)
    _note(hall, taken_at_ms)
    return games, is_whole


def _note(hall: DatabaseSettings, taken_at_ms: int) -> None:
    """For the metric. A backup must not upgrade a database, nor fail for one that is read-only."""
    with suppress(StartupError):
        with transfer.one_moment(hall.url) as reading:
            is_current = stored_format(reading) == FORMAT
        if is_current:
            with transfer.transaction(hall.url) as writing:
                note_backup(writing, taken_at_ms)


def _versions_used(copy: Path) -> tuple[set[str], set[str]]:
    """By any game, and by games in play."""
    query = "SELECT words_hash, max(status = 'playing') FROM games GROUP BY words_hash"
    with closing(sqlite3.connect(copy)) as database:
        is_in_play = dict(database.execute(query))
    return set(is_in_play), set(filter(is_in_play.get, is_in_play))


def _version_of(file: Path) -> str:
    return file.name.partition(".")[0]


def _read(data_dir: Path, versions: list[Path]) -> Iterator[tuple[str, bytes]]:
    for file in (*data_dir.glob(setup.RECORD), *versions):
        yield file.relative_to(data_dir).as_posix(), file.read_bytes()
