from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import grpc
import pytest

from letterhall.runtime.errors import ServiceError
from tests.runtime.echo import SERVICE


@pytest.mark.parametrize(
    ("status", "never_retry", "attempts"),
    [
        pytest.param(grpc.StatusCode.UNAVAILABLE, [], 3, id="unavailable is retried"),
        pytest.param(grpc.StatusCode.UNAVAILABLE, [f"{SERVICE}/Say"], 1, id="unless it is unsafe"),
        pytest.param(grpc.StatusCode.INTERNAL, [], 1, id="nothing else is"),
    ],
)
def test_retries(connect, status, never_retry, attempts):
    seen = []

    def fail(request, context):
        seen.append(request)
        context.abort(status, "Broken.")

    handlers = {"Say": grpc.unary_unary_rpc_method_handler(fail)}
    server = grpc.server(
        ThreadPoolExecutor(1), [grpc.method_handlers_generic_handler(SERVICE, handlers)]
    )
    address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    with pytest.raises(ServiceError):
        connect(SimpleNamespace(address=address), never_retry=never_retry).Say(b"hello")
    server.stop(0)
    assert len(seen) == attempts
