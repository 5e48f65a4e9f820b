"""The metrics port. Each service defines its own metrics, named `letterhall_*`."""

import prometheus_client
from prometheus_client import REGISTRY, CollectorRegistry

from letterhall.runtime import ports
from letterhall.runtime.logs import log
from letterhall.runtime.settings import ProcessSettings

SECONDS_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)

prometheus_client.disable_created_metrics()  # type: ignore[no-untyped-call]


def serve_metrics(settings: ProcessSettings, registry: CollectorRegistry = REGISTRY) -> None:
    """Serve /metrics from a background thread for as long as the process lives."""
    host, port = settings.metrics_host, settings.metrics_port
    ports.require_free(host, port)
    server, _ = prometheus_client.start_http_server(port, host, registry)
    log.info("serving metrics", address=ports.join(host, server.server_port))
