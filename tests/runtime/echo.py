"""A small service of raw bytes, with plain methods and with `async` ones."""

import asyncio
import threading

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from letterhall.runtime import logs
from letterhall.runtime.aio_server import AioServer
from letterhall.runtime.errors import ServiceError
from letterhall.runtime.hosted_server import HostedServer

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
    def __init__(self, settings, echo, **options):
        self.echo = echo
        options |= {"max_calls": CAPACITY, "threads": CAPACITY, "refusals": (RuleBroken,)}
        servicers = [(add_to_server, echo)]
        server = HostedServer(settings, lambda: AioServer(settings, servicers, **options))
        self.address = f"127.0.0.1:{server.start()}"
        self.set_ready, self.stop = server.set_ready, server.stop

    def health(self, name):
        with grpc.insecure_channel(self.address) as channel:
            request = health_pb2.HealthCheckRequest(service=name)
            reply = health_pb2_grpc.HealthStub(channel).Check(request, timeout=30)
        return health_pb2.HealthCheckResponse.ServingStatus.Name(reply.status)
