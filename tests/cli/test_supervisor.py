"""Which silent services count as frozen. Each is a small program that answers as ours do."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from letterhall.runtime.settings import ANNOUNCED
from letterhall_cli import pulse
from tests.support.waiting import wait_until

SERVICE = """
import asyncio, threading, time
from letterhall.runtime import supervision

async def main():
    supervision.answer_from_this_loop()
    threading.Thread(target=supervision.answer_until_orphaned, daemon=True).start()
    print(flush=True)
    {work}

asyncio.run(main())
"""
IDLE, BUSY, STUCK = "await asyncio.sleep(600)", "while True: pass", "time.sleep(600)"


@pytest.fixture
def start(monkeypatch):
    monkeypatch.setattr(pulse, "PING_SECONDS", 0)
    with ExitStack() as stack:

        def start(work):
            ours, theirs = map(stack.enter_context, socket.socketpair())
            command = [sys.executable, "-c", SERVICE.format(work=work)]
            process = subprocess.Popen(
                command, stdin=theirs, stdout=subprocess.PIPE, process_group=0
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            process.stdout.readline()
            return process.pid, pulse.Pulse(process.pid, ours)

        yield start


def freezes(watched, pings):
    """Whether it comes to count as frozen within so many pings."""
    left = iter(range(pings, -1, -1))

    def is_decided():
        watched.take(ANNOUNCED)
        return watched.is_frozen or not next(left)

    wait_until(is_decided)
    return watched.is_frozen


def test_a_stopped_or_deadlocked_service_is_frozen_and_an_idle_or_busy_one_is_not(
    start, monkeypatch
):
    monkeypatch.setattr(pulse, "MAX_STILL_PINGS", 4)
    pid, idle = start(IDLE)
    assert not freezes(idle, 9)
    os.kill(pid, signal.SIGSTOP)
    assert freezes(idle, 100)
    assert freezes(start(STUCK)[1], 100)
    assert not freezes(start(BUSY)[1], 9)
