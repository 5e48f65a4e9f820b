import asyncio
import threading
from contextlib import ExitStack

import pytest

from letterhall.runtime.channels import open_channel
from letterhall.runtime.settings import ClientSettings, GrpcSettings
from tests.runtime.echo import AioEcho, Echo, Running, Stub


@pytest.fixture(scope="module")
def loop():
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    yield loop
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


@pytest.fixture(params=["threads", "asyncio"])
def start(request):
    """Starts an echo server with the given settings."""
    with ExitStack() as stack:

        def start(limited_token=None, **values):
            settings = GrpcSettings(**{"grace_seconds": 60, **values})
            echo = Echo() if request.param == "threads" else AioEcho()
            server = Running(settings, echo, limited_token=limited_token)
            stack.callback(server.stop)
            stack.callback(server.echo.release.set)
            return server

        yield start


@pytest.fixture
def connect():
    """Makes a stub that calls the given servers."""
    with ExitStack() as stack:

        def connect(*servers, timeout=30, never_retry=(), **values):
            address = ",".join(server.address for server in servers)
            options = {"timeout": timeout, "never_retry": never_retry}
            channel = open_channel("echo", address, ClientSettings(**values), **options)
            return Stub(stack.enter_context(channel))

        yield connect
