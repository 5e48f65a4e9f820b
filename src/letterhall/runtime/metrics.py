"""The metrics port. Each service defines its own metrics, named `letterhall_*`."""

import time
from collections.abc import Callable, Iterable, Iterator
from importlib.metadata import version

import prometheus_client
from prometheus_client import REGISTRY, CollectorRegistry, Metric, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from letterhall.runtime import ports
from letterhall.runtime.logs import log
from letterhall.runtime.settings import ProcessSettings

SECONDS_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)
_CPU, _MEMORY = "process_cpu_seconds_total", "process_resident_memory_bytes"

# By what was restarted. `serve` tells a service its count, and gunicorn's master counts workers.
restarts = {"service": 0}

prometheus_client.disable_created_metrics()  # type: ignore[no-untyped-call]


def serve_metrics(settings: ProcessSettings, registry: CollectorRegistry = REGISTRY) -> None:
    """Serve /metrics from a background thread for as long as the process lives."""
    host, port = settings.metrics_host, settings.metrics_port
    ports.require_free(host, port)
    registry.register(_LifeCollector())
    server, _ = prometheus_client.start_http_server(port, host, registry)
    log.info("serving metrics", address=ports.join(host, server.server_port))


class _LifeCollector(Collector):
    """Which release this is, since when, and after how many restarts."""

    def __init__(self) -> None:
        self._version = version("letterhall")
        self._started_at = time.time()

    def collect(self) -> Iterator[Metric]:
        build = GaugeMetricFamily("letterhall_build_info", "Always 1.", labels=["version"])
        build.add_metric([self._version], 1)
        yield build
        meaning = "When this replica started, in Unix time."
        yield GaugeMetricFamily("letterhall_start_time_seconds", meaning, self._started_at)
        meaning = "Restarts of this service by `serve`, and of the front end's workers."
        counter = CounterMetricFamily("letterhall_restarts_total", meaning, labels=["process"])
        for process, count in restarts.items():
            counter.add_metric([process], count)
        yield counter


class ProcessesCollector(Collector):
    """The usual CPU and memory metrics, summed over a service of several processes."""

    def __init__(self, pids: Callable[[], Iterable[int]]) -> None:
        self._pids = pids
        # A process that has ended keeps its entry, since a counter must not fall.
        self._cpu_seconds: dict[int, float] = {}

    def collect(self) -> Iterator[Metric]:
        memory = 0.0
        for pid in self._pids():
            usage = _usage_of(pid)
            memory += usage.get(_MEMORY, 0)
            if _CPU in usage:
                self._cpu_seconds[pid] = usage[_CPU]
        if memory:
            seconds = sum(self._cpu_seconds.values())
            yield CounterMetricFamily(_CPU, "CPU time of all its processes.", seconds)
            yield GaugeMetricFamily(_MEMORY, "Resident memory of all its processes.", memory)


def _usage_of(pid: int) -> dict[str, float]:
    """Empty if the process has ended, or the system has no /proc."""
    metrics = ProcessCollector(pid=lambda: pid, registry=None).collect()
    return {sample.name: sample.value for metric in metrics for sample in metric.samples}
