"""A small service of raw bytes, on either kind of server."""

import asyncio
import threading

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from letterhall.runtime import logs
from letterhall.runtime.aio_server import AioServer
from letterhall.runtime.errors import ServiceError
from letterhall.runtime.threaded_server import ThreadedServer

SERVICE = "test.Echo"
CAPACITY = 3


class RuleBroken(Exception):
    code = "bad_placement"
    message = "Tiles must touch."
    details = {"at": "H8"}  # noqa: RUF012


class Echo:
    """`errors` maps a request to what it raises. b"hold" is answered only after `release`."""

    def __init__(self):
        self.requests = []
        self.release = threading.Event()
        self.errors = {
            b"refuse": ServiceError("not_a_word", "“QZ” isn't a word.", words=["QZ", "É"]),
            b"rule": RuleBroken(),
            b"crash": KeyError("a secret"),
        }

    def answer(self, request):
        if request in self.errors:
            raise self.errors[request]
        return (logs.request_id.get() or "").encode() if request == b"id" else request

    def Say(self, request, context):
        self.requests.append(request)
        if request == b"hold":
            self.release.wait()
        return self.answer(request)

    def Repeat(self, request, context):
        yield b"first"
        yield self.Say(request, context)


class AioEcho(Echo):
    async def Say(self, request, context):
        self.requests.append(request)
        while request == b"hold" and not self.release.is_set():
            await asyncio.sleep(0.01)
        return self.answer(request)

    async def Repeat(self, request, context):
        yield b"first"
        yield await self.Say(request, context)


def add_to_server(echo, server):
    handlers = {
        "Say": grpc.unary_unary_rpc_method_handler(echo.Say),
        "Repeat": grpc.unary_stream_rpc_method_handler(echo.Repeat),
    }
    server.add_registered_method_handlers(SERVICE, handlers)


class Stub:
    def __init__(self, channel):
        self.Say = channel.unary_unary(f"/{SERVICE}/Say")
        self.Repeat = channel.unary_stream(f"/{SERVICE}/Repeat")


class Running:
    def health(self, name):
        with grpc.insecure_channel(self.address) as channel:
            request = health_pb2.HealthCheckRequest(service=name)
            reply = health_pb2_grpc.HealthStub(channel).Check(request, timeout=30)
        return health_pb2.HealthCheckResponse.ServingStatus.Name(reply.status)


class OnThreads(Running):
    def __init__(self, settings, **options):
        self.echo = Echo()
        options |= {"threads": CAPACITY, "backlog": 0, "refusals": (RuleBroken,)}
        server = ThreadedServer(settings, add_to_server, self.echo, **options)
        self.address = f"127.0.0.1:{server.start()}"
        self.set_ready, self.stop = server.set_ready, server.stop


class OnAsyncio(Running):
    def __init__(self, settings, loop):
        self.echo = AioEcho()
        self._loop = loop
        self.address = f"127.0.0.1:{self._await(self._start(settings))}"

    async def _start(self, settings):
        options = {"max_calls": CAPACITY, "refusals": (RuleBroken,)}
        self._server = AioServer(settings, [(add_to_server, self.echo)], **options)
        return await self._server.start()

    def _await(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def set_ready(self, ready):
        self._await(self._server.set_ready(ready))

    def stop(self):
        self._await(self._server.stop())
