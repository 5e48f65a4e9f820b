"""Each test runs with methods on threads, and with methods on the event loop."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)
from prometheus_client import REGISTRY

from letterhall.runtime import logs
from letterhall.runtime.channels import open_aio_channel
from letterhall.runtime.errors import ServiceError, StartupError, unavailable
from letterhall.runtime.settings import ClientSettings
from letterhall.runtime.status import from_rpc
from tests.runtime.echo import CAPACITY, SERVICE, Stub
from tests.support.waiting import wait_until


def refusal_of(call, request):
    with pytest.raises(ServiceError) as caught:
        call(request)
    return caught.value


def test_a_refusal_arrives_whole(start, connect):
    error = refusal_of(connect(start()).Say, b"refuse")
    assert (error.code, error.message) == ("not_a_word", "“QZ” isn't a word.")
    assert error.details == {"words": ["QZ", "É"]}
    assert error.__cause__.code() is grpc.StatusCode.FAILED_PRECONDITION


def test_a_refusal_of_the_rules_arrives_alike(start, connect):
    error = refusal_of(connect(start()).Say, b"rule")
    assert (error.code, error.message) == ("bad_placement", "Tiles must touch.")
    assert error.details == {"at": "H8"}


def test_a_refusal_that_quotes_a_huge_input_still_arrives(start, connect):
    server = start()
    server.echo.errors[b"long"] = ServiceError("not_found", "No list " + "🙂" * 10_000)
    assert refusal_of(connect(server).Say, b"long").code == "not_found"


def test_a_refusal_ends_a_stream(start, connect):
    stream = connect(start()).Repeat(b"refuse")
    assert next(stream) == b"first"
    with pytest.raises(grpc.RpcError) as caught:
        next(stream)
    assert from_rpc(caught.value, "echo").code == "not_a_word"


def test_a_crash_is_logged_and_tells_the_caller_nothing(start, connect, capsys):
    error = refusal_of(connect(start()).Say, b"crash")
    assert (error.code, error.message) == ("internal", "Something went wrong on our side.")
    assert "a secret" in capsys.readouterr().err


def test_an_oversized_request_is_too_large(start, connect):
    assert refusal_of(connect(start()).Say, bytes(5 << 20)).code == "too_large"


def test_a_server_that_is_down_is_unavailable_and_found_again(start, connect):
    server = start()
    stub = connect(server)
    server.stop()
    error = refusal_of(stub.Say, b"hello")
    assert (error.code, error.details) == ("unavailable", {"retry_after": 1})
    assert "echo service" in error.message
    start(port=int(server.address.rpartition(":")[2]))
    assert stub.Say(b"hello", wait_for_ready=True) == b"hello"


def test_every_unary_call_has_a_deadline(start, connect):
    assert refusal_of(connect(start(), timeout=0.1).Say, b"hold").code == "unavailable"


def test_a_deliberate_refusal_is_not_retried(start, connect):
    server = start()
    server.echo.errors[b"down"] = unavailable("The database is down.")
    assert refusal_of(connect(server).Say, b"down").message == "The database is down."
    assert server.echo.requests == [b"down"]


def test_the_request_id_follows_a_call_and_no_other(start, connect):
    stub = connect(start())
    with logs.request("move-17"):
        assert stub.Say(b"id") == b"move-17"
        assert list(stub.Repeat(b"id")) == [b"first", b"move-17"]
    assert {stub.Say(b"id") for _ in range(2 * CAPACITY)} == {b""}


def test_an_asyncio_channel_does_the_same(start, loop):
    server = start(service_token="secret")

    async def call():
        settings = ClientSettings(service_token="secret")
        async with open_aio_channel("echo", server.address, settings, timeout=30) as channel:
            stub = Stub(channel)
            with logs.request("move-18"):
                assert await stub.Say(b"id") == b"move-18"
                assert [said async for said in stub.Repeat(b"id")] == [b"first", b"move-18"]
            await stub.Say(b"refuse")

    with pytest.raises(ServiceError) as caught:
        asyncio.run_coroutine_threadsafe(call(), loop).result()
    assert caught.value.details == {"words": ["QZ", "É"]}


def test_calls_are_counted_by_outcome(start, connect):
    def count(code):
        labels = {"method": "Say", "kind": "unary", "code": code}
        return REGISTRY.get_sample_value("letterhall_rpc_duration_seconds_count", labels)

    stub = connect(start())
    before = count("OK"), count("INTERNAL")
    stub.Say(b"one")
    stub.Say(b"two")
    refusal_of(stub.Say, b"crash")
    wait_until(lambda: (count("OK"), count("INTERNAL")) == (before[0] + 2, before[1] + 1))


def test_a_full_server_refuses_at_once_and_stays_healthy(start, connect):
    server = start()
    stub = connect(server)
    with ThreadPoolExecutor(CAPACITY) as pool:
        held = [pool.submit(stub.Say, b"hold") for _ in range(CAPACITY)]
        wait_until(lambda: len(server.echo.requests) == CAPACITY)
        error = refusal_of(stub.Say, b"one more")
        health = server.health("liveness"), server.health("")
        server.echo.release.set()
    assert (error.code, error.message) == (
        "unavailable",
        "The server is busy. Try again in a moment.",
    )
    assert health == ("SERVING", "SERVING")
    assert [call.result() for call in held] == [b"hold"] * CAPACITY


def test_readiness_is_apart_from_liveness(start):
    server = start()
    server.set_ready(False)
    states = [server.health(name) for name in ("", SERVICE, "liveness")]
    assert states == ["NOT_SERVING", "NOT_SERVING", "SERVING"]


def test_reflection_lists_the_service(start):
    with grpc.insecure_channel(start().address) as channel:
        assert SERVICE in ProtoReflectionDescriptorDatabase(channel).get_services()


def test_stopping_lets_a_call_finish_and_does_not_wait_for_idle_callers(start, connect):
    server = start(drain_seconds=0.2)
    stub = connect(server)
    with ThreadPoolExecutor(2) as pool:
        held = pool.submit(stub.Say, b"hold")
        wait_until(lambda: server.echo.requests)
        stopping = pool.submit(server.stop)
        time.sleep(0.3)  # Too short a pause could only make this pass more easily.
        assert not stopping.done()
        server.echo.release.set()
        assert held.result() == b"hold"
        stopping.result(timeout=30)


def test_replicas_share_the_calls_and_one_leaves_without_a_failure(start, connect):
    leaving, staying = start(drain_seconds=0.2), start()
    stub = connect(leaving, staying)
    wait_until(lambda: stub.Say(b"hello") and leaving.echo.requests and staying.echo.requests)
    with ThreadPoolExecutor(1) as pool:
        stopping = pool.submit(leaving.stop)
        while not stopping.done():
            assert stub.Say(b"hello") == b"hello"
    assert stub.Say(b"hello") == b"hello"


def test_an_aged_connection_is_renewed_without_cutting_its_stream(start, connect):
    server = start(connection_age_seconds=0.1)
    stub = connect(server)
    stream = stub.Repeat(b"hold")
    until = time.monotonic() + 0.5
    while time.monotonic() < until:
        assert stub.Say(b"hello") == b"hello"
    server.echo.release.set()
    assert list(stream) == [b"first", b"hold"]


@pytest.mark.parametrize("start", ["asyncio"], indirect=True)
def test_stopping_ends_open_streams_as_unavailable(start, connect):
    server = start()
    stream = connect(server).Repeat(b"hold")
    assert next(stream) == b"first"
    server.stop()
    with pytest.raises(grpc.RpcError) as caught:
        next(stream)
    assert from_rpc(caught.value, "echo").message == "The server is restarting."


@pytest.mark.parametrize("start", ["threads"], indirect=True)
def test_stopping_lets_a_stream_that_ends_by_itself_finish(start, connect):
    server = start()
    stream = connect(server).Repeat(b"hold")
    assert next(stream) == b"first"
    with ThreadPoolExecutor(1) as pool:
        pool.submit(server.stop)
        time.sleep(0.1)  # Too short a pause could only make this pass more easily.
        server.echo.release.set()
        assert list(stream) == [b"hold"]


def test_a_busy_port_is_a_clear_error(start):
    port = int(start().address.rpartition(":")[2])
    with pytest.raises(StartupError, match=f"Port {port} on 127.0.0.1 is in use"):
        start(port=port)
