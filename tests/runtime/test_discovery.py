"""Replicas behind one name, as with a headless Service."""

import asyncio
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import pairwise
from types import SimpleNamespace

import grpc
import pytest

from letterhall.runtime.channels import open_aio_channel, open_channel
from letterhall.runtime.errors import ServiceError
from letterhall.runtime.settings import ClientSettings
from tests.runtime.echo import Stub
from tests.runtime.name_server import name_server
from tests.support.processes import free_port, needs_many_loopback_addresses
from tests.support.waiting import wait_until


@needs_many_loopback_addresses
def test_a_lone_replica_is_replaced_without_a_failed_call(start, connect):
    port, records = free_port(), {"echo": ["127.0.0.1"]}
    settings = {"port": port, "connection_age_seconds": 0.5, "drain_seconds": 0.2}
    old = start(host="127.0.0.1", **settings)
    with name_server(records) as dns, ThreadPoolExecutor(1) as pool:
        stub = connect(SimpleNamespace(address=f"dns://{dns}/echo.test.:{port}"))
        assert stub.Say(b"hello") == b"hello"

        new = start(host="127.0.0.2", **settings)
        records["echo"] = ["127.0.0.1", "127.0.0.2"]
        wait_until(lambda: stub.Say(b"hello") and new.echo.requests)

        records["echo"] = ["127.0.0.2"]
        stopping = pool.submit(old.stop)
        while not stopping.done():
            assert stub.Say(b"hello") == b"hello"
        assert stub.Say(b"hello") == b"hello"


@pytest.mark.heavy
def test_a_name_that_has_had_no_record_is_still_looked_up_every_few_seconds(start, loop):
    """Left to itself, gRPC waits 1.6 times longer each time: over eight seconds by the end."""
    port, records, lookups = free_port(), {}, defaultdict(list)
    start(port=port)

    async def on_asyncio(host, is_answered):
        async with open_aio_channel("echo", address(host), ClientSettings()) as channel:
            while not await is_answered(Stub(channel)):
                await asyncio.sleep(0.1)

    async def by_call(stub):
        with suppress(ServiceError):
            return await stub.Say(b"hello")

    async def by_stream(stub):
        with suppress(grpc.RpcError):
            return [reply async for reply in stub.Repeat(b"hello")]

    def on_threads():
        def is_answered():
            with suppress(ServiceError):
                return Stub(channel).Say(b"hello")

        with open_channel("echo", address("threads"), ClientSettings()) as channel:
            wait_until(is_answered, seconds=120)

    def address(host):
        return f"dns://{dns}/{host}.test.:{port}"

    with name_server(records, lookups) as dns, ThreadPoolExecutor(1) as pool:
        callers = [
            pool.submit(on_threads),
            asyncio.run_coroutine_threadsafe(on_asyncio("calls", by_call), loop),
            asyncio.run_coroutine_threadsafe(on_asyncio("streams", by_stream), loop),
        ]
        time.sleep(22)
        records |= {host: ["127.0.0.1"] for host in ("threads", "calls", "streams")}
        for caller in callers:
            caller.result(60)
    for host in records:
        assert max(later - earlier for earlier, later in pairwise(lookups[host])) < 7, host
