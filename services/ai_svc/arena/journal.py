"""A match's file: its settings on the first line, then a line for each game as it ends."""

import fcntl
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import orjson

from ai_svc.arena.match import ArenaError, Scoresheet
from letterhall.rules import Json

LONGEST_LINE = 2**22


class Journal:
    def __init__(self, path: Path, settings: Json) -> None:
        self._path = path
        self._settings = settings
        self._file = path.open("a+b")

    def close(self) -> None:
        self._file.close()

    def resume(self) -> Iterator[Scoresheet]:
        """The games played so far. Read them all before adding one."""
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ArenaError(f"Another arena is writing to {self._path}.") from None
        self._file.seek(0)
        if header := self._file.readline(LONGEST_LINE):
            self._check(header)
        else:
            self._write({"match": self._settings})
        lines = iter(lambda: self._file.readline(LONGEST_LINE), b"")
        for number, line in enumerate(lines, start=2):
            if not line.endswith(b"\n") and len(line) < LONGEST_LINE:
                # The last run was killed as it wrote this.
                self._file.truncate(self._file.tell() - len(line))
                break
            if line.strip():
                yield self._record(line, number)

    def add(self, record: Scoresheet) -> None:
        self._write(asdict(record))

    def _check(self, header: bytes) -> None:
        try:
            stored = dict(orjson.loads(header)["match"])
        except (ValueError, TypeError, KeyError):
            raise ArenaError(f"{self._path} is not a match's file. Give --out another.") from None
        for key in self._settings | stored:
            if stored.get(key) != self._settings.get(key):
                raise ArenaError(
                    f"{self._path} holds another match: its `{key}` is {stored.get(key)}. "
                    "Give the same settings, or another --out."
                )

    def _record(self, line: bytes, number: int) -> Scoresheet:
        try:
            record = Scoresheet(**orjson.loads(line))
            by_seat = record.places, record.scores, record.points, record.turns, record.seconds
            if (
                isinstance(record.number, int)
                and isinstance(record.ending, str)
                and all(len(values) == len(self._settings["players"]) for values in by_seat)
                and all(isinstance(value, int | float) for values in by_seat for value in values)
                and 1 in record.places
            ):
                return record
        except (ValueError, TypeError):
            pass
        raise ArenaError(f"{self._path}, line {number} is damaged. Delete it to replay that game.")

    def _write(self, data: Json) -> None:
        self._file.write(orjson.dumps(data, option=orjson.OPT_APPEND_NEWLINE))
        self._file.flush()
