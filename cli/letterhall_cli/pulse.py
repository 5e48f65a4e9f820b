"""Tells a frozen service from one that is slow."""

import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

PING_SECONDS = 1.0
# Counted in pings, so that a laptop's sleep or a Ctrl-Z of `serve` counts as one.
MAX_STILL_PINGS = 30
# Running or waiting for a core; waiting for the disk on Linux; the same on macOS.
_WORKING_STATES = "RDU"


class Pulse:
    """A service is frozen when it neither answers nor tries to run. Silence alone proves nothing:
    on a loaded machine a sound one may wait long for a core.
    """

    def __init__(self, pid: int, link: socket.socket) -> None:
        self._pid = pid
        self._link = link
        self._link.setblocking(False)
        self._last_ping, self._next_ping_at = b"", 0.0
        self._still_pings = 0

    @property
    def is_frozen(self) -> bool:
        return self._still_pings >= MAX_STILL_PINGS

    def take(self, ping: bytes) -> None:
        if ping == self._last_ping and time.monotonic() < self._next_ping_at:
            return
        self._last_ping, self._next_ping_at = ping, time.monotonic() + PING_SECONDS
        if self._has_answered():
            self._still_pings = 0
        elif _is_working(self._pid):
            self._still_pings = max(self._still_pings - 1, 0)
        else:
            self._still_pings += 1
        with suppress(OSError):
            self._link.send(ping)

    def close(self) -> None:
        self._link.close()

    def _has_answered(self) -> bool:
        try:
            return bool(self._link.recv(4096))
        except OSError:
            return False


def _is_working(pid: int) -> bool:
    if sys.platform == "linux":
        states = []
        for thread in Path(f"/proc/{pid}/task").glob("*/stat"):
            with suppress(OSError, IndexError):  # It has just ended.
                states.append(thread.read_bytes().rpartition(b") ")[2].decode()[0])
    else:
        listing = subprocess.run(["ps", "-o", "state=", "-p", str(pid)], capture_output=True)
        states = list(listing.stdout.decode().strip()[:1])
    return any(state in _WORKING_STATES for state in states)
