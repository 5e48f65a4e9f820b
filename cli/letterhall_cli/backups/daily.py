"""The backup that `serve` takes each day, in a process of its own."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import click

DAY_SECONDS = 24 * 3600
RETRY_SECONDS = 3600
NICENESS = 10
NAME = "daily-%Y-%m-%d-%H%M%S.db"
NAMES = "daily-????-??-??-??????.db"


class DailyBackups:
    """The folder says when the next is due, so a restart neither skips a day nor adds a backup."""

    def __init__(self, folder: Path, keep: int, environment: Mapping[str, str]) -> None:
        self._folder = folder
        self._keep = keep
        self._environment = environment
        self._running: tuple[subprocess.Popen[bytes], Path] | None = None
        # One that is dated ahead says nothing of today.
        past = (taken for file in self._files() if (taken := file.stat().st_mtime) <= time.time())
        self._due_at = max(past, default=0) + DAY_SECONDS

    @property
    def is_running(self) -> bool:
        return self._running is not None

    def tick(self, now: float) -> None:
        try:
            if self._running and self._running[0].poll() is not None:
                (process, file), self._running = self._running, None
                self._finish(process.returncode, file, now)
            elif not self._running and now >= self._due_at:
                self._start(now)
        except OSError as error:
            self._put_off(f"{error.filename}: {error.strerror}", now)

    def stop(self) -> None:
        if self._running:
            self._running[0].kill()
            self._running[0].wait()
            self._remove_drafts()

    def _start(self, now: float) -> None:
        self._due_at = now + DAY_SECONDS
        self._remove_drafts()
        file = self._folder / time.strftime(NAME, time.gmtime(now))
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "letterhall", "db", "backup", "--", file],
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            process_group=0,
        )
        self._running = process, file
        with suppress(OSError):  # It has ended already, or is as nice as we may make it.
            os.setpriority(os.PRIO_PROCESS, process.pid, NICENESS)

    def _finish(self, exit_code: int, newest: Path, now: float) -> None:
        """Old ones go only once there is a new one."""
        if exit_code:
            self._put_off(f"it exited with status {exit_code}", now)
            return
        older = [file for file in self._files() if file != newest]
        for file in older[self._keep - 1 :]:
            file.unlink()

    def _put_off(self, cause: str, now: float) -> None:
        self._due_at = now + RETRY_SECONDS
        with suppress(OSError):  # A full disk or a closed pipe must not stop the hall.
            click.echo(f"The daily backup failed: {cause}. Trying again in an hour.", err=True)

    def _files(self) -> list[Path]:
        """Newest first."""
        return sorted(self._folder.glob(NAMES), reverse=True)

    def _remove_drafts(self) -> None:
        for draft in self._folder.glob(f".{NAMES}-*"):
            shutil.rmtree(draft, ignore_errors=True)
