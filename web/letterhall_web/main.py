"""`letterhall run web`: gunicorn, with uvicorn workers.

The master imports neither gRPC, whose threads do not survive a fork, nor Flask.
"""

import contextlib
import ipaddress
import logging
import math
import os
import resource
from typing import Any

from gunicorn import glogging
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from letterhall.runtime import certificates, logs, ports
from letterhall.runtime.errors import StartupError
from letterhall.runtime.languages import load_languages
from letterhall.runtime.logs import log
from letterhall.runtime.metrics import ProcessesCollector, restarts, serve_metrics
from letterhall_web import metrics
from letterhall_web.server.worker import Worker
from letterhall_web.settings import Settings

__all__ = ["Settings", "run"]

_STUCK_WORKER_SECONDS = 30


def run(settings: Settings) -> None:
    _check(settings)
    _allow_many_sockets()
    listener = ports.bind(settings.host, settings.port)
    log.info("listening", address=ports.join(settings.host, listener.getsockname()[1]))
    with metrics.shared_by_workers() as registry:
        registry.register(ProcessesCollector(lambda: [os.getpid(), *Arbiter.WORKERS]))
        restarts["worker"] = 0
        serve_metrics(settings, registry)
        _Gunicorn(settings, listener.detach()).run()


def _check(settings: Settings) -> None:
    """Fail here, in one line, on what would otherwise fail in each worker."""
    for proxy in settings.trusted_proxies:
        try:
            ipaddress.ip_network(proxy)
        except ValueError:
            message = f"The trusted proxy {proxy!r} is not an address or a network like 10.0.0.0/8."
            raise StartupError(message) from None
    if settings.tls_ca:
        certificates.read_authorities(settings.tls_ca)
    load_languages(settings.translations)


def _allow_many_sockets() -> None:
    """The usual limit of 1,024 open files would be the limit on players."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 65_536 if hard == resource.RLIM_INFINITY else hard
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _note_end_of_worker(_master: Arbiter, worker: Worker) -> None:
    metrics.forget_worker(worker.pid)
    restarts["worker"] += 1


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, listener: int) -> None:
        self.settings = settings
        self._listener = listener
        super().__init__()

    def load_config(self) -> None:
        settings = self.settings
        options = {
            "bind": f"fd://{self._listener}",
            "workers": settings.web_workers,
            "worker_class": Worker,
            "timeout": _STUCK_WORKER_SECONDS,
            "graceful_timeout": math.ceil(settings.drain_seconds + settings.grace_seconds) + 2,
            "logger_class": _Logger,
            "control_socket_disable": True,
            "child_exit": _note_end_of_worker,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> object:
        """Runs in each worker, after the fork, which is when gRPC channels may be made."""
        from letterhall_web.server.gateway import Gateway

        return Gateway(self.settings)


class _Logger(glogging.Logger):  # type: ignore[misc]
    """Sends gunicorn's and uvicorn's warnings to our log."""

    def setup(self, cfg: Any) -> None:
        self.loglevel = logging.WARNING
        self.error_log.setLevel(self.loglevel)
        self.error_log.handlers = [logs.LibraryLogs()]
