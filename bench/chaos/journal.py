"""The players' own record of what they asked and were told, as JSON Lines."""

import time
from collections import Counter
from pathlib import Path
from typing import Any

import orjson

Json = dict[str, Any]

SETTING_UP = "setting up"


class Journal:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._file = path.open("wb")
        self.phase = SETTING_UP
        self.counts = Counter[str]()

    def write(self, kind: str, **fields: object) -> None:
        self.counts[kind] += 1
        line = {"at": time.time(), "kind": kind, "phase": self.phase, **fields}
        self._file.write(orjson.dumps(line) + b"\n")

    def close(self) -> None:
        self._file.close()

    def read(self) -> list[Json]:
        self._file.flush()
        return [orjson.loads(line) for line in self._path.read_bytes().splitlines()]
