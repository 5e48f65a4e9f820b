"""Keeps the four services running as child processes."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

import click

from letterhall_cli.pulse import Pulse

MAX_RESTART_PAUSE_SECONDS = 2.0
# A child that lived this long was not failing to start, so it is restarted at once.
SETTLED_SECONDS = 5.0


class Child:
    """One service, in a process group of its own, so that its workers end with it.

    All stay in our session, because Linux may weigh the AI's lower priority only within one.
    """

    def __init__(self, name: str, arguments: Sequence[str], environment: Mapping[str, str]) -> None:
        self.name = name
        # -P keeps the operator's working directory off the import path.
        self._command = [sys.executable, "-P", "-m", "letterhall", "run", name, "--supervised"]
        self._command += arguments
        self._environment = environment
        self._restarts = 0
        self._pause = 0.0
        self._restart_at: float | None = None
        self._start()

    @property
    def exit_code(self) -> int | None:
        return self._process.poll()

    def keep_running(self, ping: bytes) -> None:
        """Restart the child if it has died or frozen, after a short pause if it keeps dying."""
        now = time.monotonic()
        if self._restart_at is None and self.exit_code is None:
            self._pulse.take(ping)
        if self._restart_at is None and (self.exit_code is not None or self._pulse.is_frozen):
            self._end_group()
            settled = now - self._started_at > SETTLED_SECONDS
            self._pause = 0.0 if settled else min(self._pause + 0.5, MAX_RESTART_PAUSE_SECONDS)
            self._restart_at = now + self._pause
            with suppress(OSError):  # A full disk or a closed pipe must not stop the restart.
                click.echo(f"The {self.name} service {self.fate}. Restarting it.", err=True)
        if self._restart_at is not None and now >= self._restart_at:
            self._restart_at = None
            self._restarts += 1
            self._start()

    @property
    def fate(self) -> str:
        if self._pulse.is_frozen:
            return "froze"
        code = self.exit_code or 0
        return f"was ended by signal {-code}" if code < 0 else f"exited with status {code}"

    def ask_to_stop(self) -> None:
        self._process.terminate()

    def finish(self, deadline: float) -> None:
        """Wait for the child until then, and end whatever is left of it."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(max(deadline - time.monotonic(), 0))
        if self._restart_at is None:
            self._end_group()

    def _start(self) -> None:
        self._started_at = time.monotonic()
        # Children inherit this. Without it, `stty tostop` would suspend each at its first log line.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTTOU})
        ours, theirs = socket.socketpair()
        with theirs:
            command = [*self._command, f"--restarts={self._restarts}"]
            self._process = subprocess.Popen(
                command, env=self._environment, stdin=theirs.fileno(), process_group=0
            )
        self._pulse = Pulse(self._process.pid, ours)

    def _end_group(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._pulse.close()


def stop_all(children: Mapping[str, Child], grace_seconds: float) -> None:
    """Stop callers before the services that they call, so that requests under way can finish."""
    for stage in (("web",), ("game",), ("ai", "lexicon")):
        stopping = [children[name] for name in stage if name in children]
        deadline = time.monotonic() + grace_seconds
        for child in stopping:
            child.ask_to_stop()
        for child in stopping:
            child.finish(deadline)
