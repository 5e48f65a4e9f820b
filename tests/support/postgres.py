"""A throwaway PostgreSQL server."""

import contextlib
import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psutil
import psycopg

from tests.support.processes import free_port
from tests.support.waiting import wait_until

MAX_CONNECTIONS = 200


class NoPostgres(Exception):
    """It is not installed."""


class LocalPostgres:
    """With `durable`, commits wait for the disk, as a benchmark needs. Either survives a kill."""

    _numbers = itertools.count()

    def __init__(self, durable=False):
        self.programs = _program_folder()
        self._folder = Path(tempfile.mkdtemp(prefix="letterhall-postgres-"))
        # PostgreSQL refuses to run as root.
        self._as_user = {"cwd": self._folder, "user": "nobody" if os.geteuid() == 0 else None}
        if self._as_user["user"]:
            shutil.chown(self._folder, "nobody")
        port = free_port()
        self.url = f"postgresql://letterhall@127.0.0.1:{port}"
        self._settings = {
            "listen_addresses": "127.0.0.1",
            "port": port,
            "unix_socket_directories": "",
            "max_connections": MAX_CONNECTIONS,
            "fsync": "on" if durable else "off",
        }
        initdb = [self.programs / "initdb", "-D", "data", "-U", "letterhall", "-A", "trust"]
        initdb += ["--encoding=UTF8", "--locale=C", "--no-sync"]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **self._as_user)
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def create_database(self):
        """The URL of a new, empty database."""
        name = f"test_{next(self._numbers)}"
        self._execute(f"CREATE DATABASE {name}")
        return f"{self.url}/{name}"

    def drop_database(self, url):
        self._execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def restart(self):
        self.stop()
        self.start()

    def _execute(self, statement):
        with psycopg.connect(f"{self.url}/postgres", autocommit=True) as connection:
            connection.execute(statement)

    def _answers(self):
        try:
            self._execute("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True

    @property
    def pid(self):
        return self._process.pid

    def start(self):
        command = [self.programs / "postgres", "-D", "data"]
        command += [f"--{name}={value}" for name, value in self._settings.items()]
        log = self._folder / "log"
        with log.open("ab") as output:
            self._process = subprocess.Popen(command, stdout=output, stderr=output, **self._as_user)
        wait_until(lambda: self._process.poll() is not None or self._answers(), "PostgreSQL")
        if self._process.poll() is not None:
            raise RuntimeError(f"PostgreSQL did not start:\n{log.read_text()}")

    def stop(self):
        self._process.send_signal(signal.SIGINT)  # Its "fast" shutdown.
        self._process.wait()

    def kill(self):
        """A crash: kill -9 of the server and all its backends."""
        server = psutil.Process(self.pid)
        server.suspend()
        backends = server.children()
        for process in (*backends, server):
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        self._process.wait()
        psutil.wait_procs(backends, timeout=5)

    def close(self):
        self._process.send_signal(signal.SIGQUIT)  # Its "immediate" shutdown.
        self._process.wait()
        shutil.rmtree(self._folder)


def _program_folder():
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    newest = max(debian, key=lambda path: float(path.parts[-3]), default=None)
    if initdb := newest or shutil.which("initdb"):
        return Path(initdb).resolve().parent
    raise NoPostgres("PostgreSQL is not installed")
