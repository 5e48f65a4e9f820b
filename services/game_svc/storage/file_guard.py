"""Notices that a SQLite file has been removed or replaced while it is open.

The system lets a process go on writing to such a file, and all of that is lost when it ends.
"""

from pathlib import Path

from letterhall.runtime.logs import log


class FileGone(Exception):
    """The open database is no longer the one at its path."""


class FileGuard:
    def __init__(self, database: Path) -> None:
        """Make it while a connection is open, so that the write-ahead log exists."""
        paths = (database, Path(f"{database.resolve()}-wal"))
        self._identities = {path: known for path in paths if (known := _identity(path))}
        self._is_gone = False

    def check(self) -> None:
        gone = [path for path, known in self._identities.items() if _identity(path) != known]
        if gone and not self._is_gone:
            log.error("database file removed or replaced: no move is taken", file=str(gone[0]))
        self._is_gone = bool(gone)
        self.recall()

    def recall(self) -> None:
        """What the check after the last commit found, which spares a read the system calls."""
        if self._is_gone:
            raise FileGone


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
