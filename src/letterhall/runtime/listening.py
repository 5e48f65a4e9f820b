"""How a gRPC server listens: its options, its port, and the names of its health."""

import grpc
from grpc_health.v1.health_pb2 import HealthCheckResponse
from grpc_reflection.v1alpha import reflection

from letterhall.runtime import ports, security
from letterhall.runtime.channels import KEEPALIVE_OPTIONS
from letterhall.runtime.logs import log
from letterhall.runtime.settings import GrpcSettings

# Health of "" and of the service's full name is readiness. This name is serving until the end.
LIVENESS = "liveness"
HEALTH_SERVICE = "grpc.health.v1.Health"


def health_status(serving: bool) -> int:
    return HealthCheckResponse.SERVING if serving else HealthCheckResponse.NOT_SERVING


def server_options(settings: GrpcSettings) -> list[tuple[str, int]]:
    return [
        *KEEPALIVE_OPTIONS,
        ("grpc.http2.min_ping_interval_without_data_ms", 1000),
        ("grpc.max_connection_age_ms", int(settings.connection_age_seconds * 1000)),
        # Otherwise a second server would silently share a busy port.
        ("grpc.so_reuseport", 0),
    ]


def listen(server: grpc.aio.Server, services: list[str], settings: GrpcSettings) -> int:
    """Add reflection, bind the port and return it."""
    reflection.enable_server_reflection(
        [*services, HEALTH_SERVICE, reflection.SERVICE_NAME], server
    )
    credentials = security.server_credentials(settings)
    ports.require_free(settings.host, settings.port)
    address = ports.join(settings.host, settings.port)
    if credentials:
        port = server.add_secure_port(address, credentials)
    else:
        port = server.add_insecure_port(address)
    log.info("listening", address=ports.join(settings.host, port), tls=bool(credentials))
    return port
