"""A gRPC server that passes calls on to a real service, so that a test can see or stop them."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import grpc
from grpc_health.v1 import health, health_pb2

from letterhall.runtime.status import to_status
from letterhall.v1.lexicon_pb2 import CheckWordsStreamRequest
from tests.support.waiting import wait_until


class Relay(grpc.GenericRpcHandler):
    def __init__(self, target):
        self.is_down = False
        self._has_streams = True
        self._calls = []
        self._held = {}
        self._under_way = []
        self._answers = {}
        self._refusals = {}
        self._channel = None
        self.point_at(target)
        self._server = grpc.server(ThreadPoolExecutor(128), handlers=[self])
        self.address = f"127.0.0.1:{self._server.add_insecure_port('127.0.0.1:0')}"
        self._server.start()

    def close(self):
        self._server.stop(0).wait()
        self._channel.close()

    def point_at(self, target):
        self._channel = grpc.insecure_channel(target, [("grpc.enable_http_proxy", 0)])

    def requests(self, method, kind):
        """Every request to this method so far, as messages of this kind."""
        return [kind.FromString(body) for name, body in self._calls if name == method]

    def under_way(self, method):
        return self._under_way.count(method)

    @contextmanager
    def down(self):
        self.is_down = True
        try:
            yield
        finally:
            self.is_down = False

    @contextmanager
    def without_streams(self):
        self._has_streams = False
        try:
            yield
        finally:
            self._has_streams = True

    @contextmanager
    def holding(self, method):
        """Calls of this method wait for the block's end. Yields a wait for so many to arrive."""
        arrived, release = self._held[method] = [], threading.Event()
        try:
            yield lambda count=1: wait_until(lambda: len(arrived) >= count, f"a call of {method}")
        finally:
            del self._held[method]
            release.set()

    @contextmanager
    def answering(self, method, response):
        self._answers[method] = response.SerializeToString()
        try:
            yield
        finally:
            del self._answers[method]

    @contextmanager
    def refusing(self, method, error):
        """Calls of this method fail as they would if the service raised this `ServiceError`."""
        self._refusals[method] = error
        try:
            yield
        finally:
            del self._refusals[method]

    def service(self, details):
        method = details.method.rpartition("/")[2]
        if method == "Watch":  # Channels follow a server's health, which is answered here.
            return grpc.unary_stream_rpc_method_handler(
                health.HealthServicer().Watch,
                health_pb2.HealthCheckRequest.FromString,
                health_pb2.HealthCheckResponse.SerializeToString,
            )

        if method == "CheckWordsStream":
            return grpc.stream_stream_rpc_method_handler(self._check_words)
        return grpc.unary_unary_rpc_method_handler(partial(self._relay, details.method))

    def _check_words(self, bodies, context):
        """Each check on the stream is seen, held and stopped as a call of CheckWords."""
        for body in bodies:
            if not self._has_streams:
                context.abort(grpc.StatusCode.UNIMPLEMENTED, "no such method")
            for check in CheckWordsStreamRequest.FromString(body).checks:
                self._intercept("CheckWords", check.SerializeToString(), context)
            stream = self._channel.stream_stream("/letterhall.v1.LexiconService/CheckWordsStream")
            yield from stream(iter([body]), timeout=60)

    def _relay(self, path, body, context):
        method = path.rpartition("/")[2]
        self._under_way.append(method)
        try:
            self._intercept(method, body, context)
            if answer := self._answers.get(method):
                return answer
            return self._channel.unary_unary(path)(body, timeout=60)
        except grpc.RpcError as error:
            context.set_trailing_metadata(error.trailing_metadata())
            context.abort(error.code(), error.details())
        finally:
            self._under_way.remove(method)

    def _intercept(self, method, body, context):
        # An empty request is a probe of whether the service is up.
        if body:
            self._calls.append((method, body))
        if body and (held := self._held.get(method)):
            held[0].append(body)
            held[1].wait()
        if self.is_down:
            context.abort(grpc.StatusCode.UNAVAILABLE, "down")
        if error := self._refusals.get(method):
            code, message, trailers = to_status(error)
            context.set_trailing_metadata(trailers)
            context.abort(code, message)
