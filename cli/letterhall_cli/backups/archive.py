"""A backup is a hall's database in SQLite, with two more tables: its files, and a seal.

So whatever read a backup of the database alone still reads one. The seal is a digest of every row,
since SQLite itself notices damage only to its own structure.
"""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from letterhall.runtime.errors import StartupError

SQLITE_MAGIC = b"SQLite format 3\0"
HEADER_BYTES = 100
TABLES = """
CREATE TABLE backup_files (path TEXT PRIMARY KEY, content BLOB NOT NULL);
CREATE TABLE backup_seal (taken_at_ms INTEGER NOT NULL, digest BLOB NOT NULL);
"""


def seal(backup: Path, files: Iterable[tuple[str, bytes]], taken_at_ms: int) -> None:
    """Add the files, by their paths in the data folder, to a copy of the database."""
    with closing(_connect(backup)) as archive, archive:
        archive.executescript(TABLES)
        archive.executemany("INSERT INTO backup_files VALUES (?, ?)", files)
        row = taken_at_ms, _digest(archive, taken_at_ms)
        archive.execute("INSERT INTO backup_seal VALUES (?, ?)", row)


def verify(backup: Path) -> int | None:
    """When a sound backup was taken. None if it has the database alone, as the first ones did."""
    _check_header(backup)
    with _reading(backup) as archive:
        if archive.execute("PRAGMA integrity_check(1)").fetchone() != (b"ok",):
            raise damaged(backup)
        tables = _tables(archive)
        if not {"alembic_version", "games"} <= tables:
            raise StartupError(f"{backup} is a SQLite database, but not a Letterhall backup.")
        if tables.isdisjoint({"backup_files", "backup_seal"}):
            return None
        match archive.execute("SELECT taken_at_ms, digest FROM backup_seal").fetchall():
            case [(int(taken_at_ms), digest)] if digest == _digest(archive, taken_at_ms):
                return taken_at_ms
        raise damaged(backup)


def files_in(backup: Path) -> Iterator[tuple[str, bytes]]:
    with _reading(backup) as archive:
        for path, content in archive.execute("SELECT path, content FROM backup_files"):
            yield path.decode(), content


def damaged(backup: Path) -> StartupError:
    return StartupError(f"{backup} is damaged, or was changed after it was made. Use another copy.")


def _check_header(backup: Path) -> None:
    if not backup.is_file():
        raise StartupError(f"There is no file {backup}.")
    with backup.open("rb") as file:
        header = file.read(HEADER_BYTES)
    if not header:
        raise StartupError(f"{backup} is empty. Use another copy.")
    if not header.startswith(SQLITE_MAGIC):
        raise StartupError(
            f"{backup} is not a Letterhall backup, which is a SQLite file. "
            "If it has been compressed or encrypted, undo that first."
        )
    size, whole = (
        backup.stat().st_size,
        int.from_bytes(header[16:18]) * int.from_bytes(header[28:32]),
    )
    if size < max(whole, HEADER_BYTES):
        raise StartupError(f"{backup} is cut short, after {size:,} bytes. Copy it again.")


def _digest(archive: sqlite3.Connection, taken_at_ms: int) -> bytes:
    digest = hashlib.sha256(b"%d" % taken_at_ms)
    queries = ["SELECT sql FROM sqlite_master WHERE type = 'table' ORDER BY name"]
    for table in sorted(_tables(archive) - {"backup_seal"}):
        quoted = table.replace('"', '""')
        queries.append(f'SELECT * FROM "{quoted}" NOT INDEXED')
    for query in queries:
        for row in archive.execute(query):
            digest.update(repr(row).encode())
    return digest.digest()


def _tables(archive: sqlite3.Connection) -> set[str]:
    rows = archive.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name.decode() for (name,) in rows}


@contextmanager
def _reading(backup: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(_connect(backup)) as archive:
            yield archive
    except (sqlite3.Error, UnicodeDecodeError):
        raise damaged(backup) from None


def _connect(backup: Path) -> sqlite3.Connection:
    archive = sqlite3.connect(backup)
    archive.text_factory = bytes  # The `repr` of a text depends on Python's version of Unicode.
    return archive
