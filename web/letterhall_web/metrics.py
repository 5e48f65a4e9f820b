"""The web tier's metrics. Each worker writes its own to a file, and the master serves the sum."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, multiprocess, values

from letterhall.runtime.logs import log
from letterhall.runtime.metrics import SECONDS_BUCKETS


class Metrics:
    """Make this in a worker, after the fork."""

    def __init__(self) -> None:
        self.requests = Counter(
            "letterhall_http_requests_total",
            "HTTP requests answered.",
            ["route", "method", "status"],
            registry=None,
        )
        self.request_seconds = Histogram(
            "letterhall_http_request_duration_seconds",
            "How long each HTTP request took, its wait for a thread included.",
            ["route", "method"],
            buckets=SECONDS_BUCKETS,
            registry=None,
        )
        self.in_flight = _gauge(
            "letterhall_http_requests_in_flight", "HTTP requests being handled or waiting."
        )
        self.shed = _counter(
            "letterhall_http_requests_shed_total", "Requests and sockets turned away for overload."
        )
        self.sockets = _gauge("letterhall_sockets_open", "Live sockets that are open.")
        self.updates = _counter("letterhall_socket_updates_total", "Updates due to sockets.")
        self.skipped = _counter(
            "letterhall_socket_updates_skipped_total",
            "Updates that a slow socket missed because later ones replaced them.",
        )
        self.watch_breaks = _counter(
            "letterhall_watch_breaks_total", "Breaks of the stream from the game service."
        )

    def record(self, route: str, method: str, status: int, seconds: float) -> None:
        """Routes, never paths: a game's address is a secret, and labels must be few."""
        self.requests.labels(route, method, status).inc()
        self.request_seconds.labels(route, method).observe(seconds)
        write = log.debug if route.startswith("/static/") else log.info
        write("request", method=method, route=route, status=status, ms=round(seconds * 1000, 2))


def _counter(name: str, meaning: str) -> Counter:
    return Counter(name, meaning, registry=None)


def _gauge(name: str, meaning: str) -> Gauge:
    return Gauge(name, meaning, registry=None, multiprocess_mode="livesum")


@contextmanager
def shared_by_workers() -> Iterator[CollectorRegistry]:
    """Switch to multiprocess mode, in a new folder, and give the registry that reads it."""
    folder, master = Path(tempfile.mkdtemp(prefix="letterhall-metrics-")), os.getpid()
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(folder)
    # The library chose its mode on import, before there was a folder.
    values.ValueClass = values.get_value_class()  # type: ignore[no-untyped-call]
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    try:
        yield registry
    finally:
        if os.getpid() == master:  # A forked worker unwinds through here too.
            shutil.rmtree(folder, ignore_errors=True)


def forget_worker(pid: int) -> None:
    multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]
