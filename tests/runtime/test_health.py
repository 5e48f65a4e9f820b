"""Each test runs with methods on threads, and with methods on the event loop."""

import grpc
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from tests.runtime.echo import SERVICE


@pytest.fixture
def server(start):
    return start()


@pytest.fixture
def health(server):
    with grpc.insecure_channel(server.address) as channel:
        yield HealthStub(channel)


def watch(health, name=""):
    return health.Watch(HealthCheckRequest(service=name), timeout=30)


def test_a_watcher_hears_of_each_change(server, health):
    stream = watch(health, SERVICE)
    heard = [next(stream).status]
    for ready in (False, True):
        server.set_ready(ready)
        heard.append(next(stream).status)
    assert [HealthCheckResponse.ServingStatus.Name(status) for status in heard] == [
        "SERVING",
        "NOT_SERVING",
        "SERVING",
    ]


def test_watchers_that_leave_as_others_come_do_not_hang_the_server(server, health, connect):
    for _ in range(20):
        for stream in [watch(health) for _ in range(20)]:
            assert next(stream).status == HealthCheckResponse.SERVING
            stream.cancel()
    assert connect(server).Say(b"hello") == b"hello"


def test_an_unknown_name_is_answered_as_the_protocol_says(health):
    assert next(watch(health, "other")).status == HealthCheckResponse.SERVICE_UNKNOWN
    with pytest.raises(grpc.RpcError) as caught:
        health.Check(HealthCheckRequest(service="other"), timeout=30)
    assert caught.value.code() is grpc.StatusCode.NOT_FOUND
