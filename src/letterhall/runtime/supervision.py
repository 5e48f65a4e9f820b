"""A service's end of its link to `letterhall serve`, which is its standard input.

`serve` sends a byte each second, and the service sends one back. The link closes however `serve`
dies.
"""

import asyncio
import os
import signal
import time
from contextlib import suppress

from letterhall.runtime import logs
from letterhall.runtime.settings import ANNOUNCED

ORPHAN_SECONDS = 3

_loops: list[asyncio.AbstractEventLoop] = []


def answer_from_this_loop() -> None:
    """From now on the service counts as alive only while the running event loop turns."""
    _loops.append(asyncio.get_running_loop())


def answer_until_orphaned() -> None:
    """Run this in a thread. It ends the service once `serve` has gone."""
    with suppress(ConnectionError):
        while pings := os.read(0, 1024):
            if ANNOUNCED in pings:
                logs.release()
            if _loops and not _loops[-1].is_closed():
                _loops[-1].call_soon_threadsafe(_answer)
            else:
                _answer()
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(ORPHAN_SECONDS)
    os.killpg(os.getpid(), signal.SIGKILL)


def _answer() -> None:
    with suppress(OSError):
        os.write(0, b".")
