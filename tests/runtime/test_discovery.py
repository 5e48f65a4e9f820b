"""Replicas behind one name, as with a headless Service."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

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
