"""Channels to our services. Make a stub from one as from any gRPC channel.

Each call carries the service token and the current request id. A unary call also has a deadline
and fails with `ServiceError`. A stream is gRPC's own call object, with a deadline only if given
one; `status.from_rpc` reads its errors.

These wrap the channel, where interceptors would cost a future or a task on every call.
"""

import asyncio
import json
import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, cast

import grpc

from letterhall.runtime import logs, ports, security
from letterhall.runtime.errors import ServiceError
from letterhall.runtime.settings import ClientSettings
from letterhall.runtime.status import from_rpc, is_refusal

DEFAULT_TIMEOUT_SECONDS = 5.0
# gRPC waits up to two minutes to look up a name that had no record, and has no setting for that.
# So a channel to a name that has reached nobody for this long gives way to a new one.
MAX_UNREACHABLE_SECONDS = 2.0
KEEPALIVE_OPTIONS = (
    # A frozen or vanished peer is dropped within eight seconds.
    ("grpc.keepalive_time_ms", 4000),
    ("grpc.keepalive_timeout_ms", 4000),
    ("grpc.http2.ping_timeout_ms", 4000),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.max_pings_without_data", 0),
)
RETRY_POLICY = {
    "retryableStatusCodes": ["UNAVAILABLE"],
    "maxAttempts": 3,
    "initialBackoff": "0.05s",
    "maxBackoff": "0.2s",
    "backoffMultiplier": 2,
}

Metadata = tuple[tuple[str, str], ...]


def open_channel(
    service: str,
    address: str,
    settings: ClientSettings,
    *,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    never_retry: Collection[str] = (),
) -> grpc.Channel:
    """A channel to `service` ("lexicon", say). Open it after any fork.

    `never_retry` names writes that are unsafe to repeat, as "letterhall.v1.GameService/Method".
    """
    connect = partial(_connect, grpc, address, settings, never_retry)
    return cast(grpc.Channel, _Channel(connect, service, address, settings, timeout))


def open_aio_channel(
    service: str,
    address: str,
    settings: ClientSettings,
    *,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    never_retry: Collection[str] = (),
) -> grpc.aio.Channel:
    """As `open_channel`, for the running event loop."""
    connect = partial(_connect, grpc.aio, address, settings, never_retry)
    return cast(grpc.aio.Channel, _AioChannel(connect, service, address, settings, timeout))


def _connect(api: Any, address: str, settings: ClientSettings, never_retry: Collection[str]) -> Any:
    unsafe = [dict(zip(("service", "method"), n.split("/"), strict=True)) for n in never_retry]
    config = {
        "loadBalancingConfig": [{"round_robin": {}}],
        # Follow each replica's readiness, so that one that is draining gets no more calls.
        "healthCheckConfig": {"serviceName": ""},
        "methodConfig": [
            {"name": [{}], "retryPolicy": RETRY_POLICY},
            *({"name": [name]} for name in unsafe),
        ],
    }
    options = (
        *KEEPALIVE_OPTIONS,
        ("grpc.service_config", json.dumps(config)),
        ("grpc.initial_reconnect_backoff_ms", 100),
        ("grpc.max_reconnect_backoff_ms", 500),
        ("grpc.dns_min_time_between_resolutions_ms", 1000),
        ("grpc.use_local_subchannel_pool", 1),
        ("grpc.enable_http_proxy", 0),
        # The results of the largest tournament, as a file, pass gRPC's usual 4 MiB.
        ("grpc.max_receive_message_length", 32 * 2**20),
    )
    target = f"ipv4:{address}" if "," in address else address
    if credentials := security.channel_credentials(settings):
        return api.secure_channel(target, credentials, options)
    return api.insecure_channel(target, options)


class _Link:
    """One of gRPC's own channels, and the calls under way on it."""

    def __init__(self, channel: Any) -> None:
        self.channel = channel
        self.calls: set[object] = set()
        self.unreachable_since: float | None = None
        self._methods: dict[str, Callable[..., Any]] = {}

    def method(self, shape: str, name: str, codecs: dict[str, Any]) -> Callable[..., Any]:
        if name not in self._methods:
            self._methods[name] = getattr(self.channel, shape)(name, **codecs)
        return self._methods[name]

    def note(self, *, reached: bool) -> None:
        self.unreachable_since = None if reached else self.unreachable_since or time.monotonic()

    @property
    def is_stale(self) -> bool:
        since = self.unreachable_since
        return since is not None and time.monotonic() - since > MAX_UNREACHABLE_SECONDS


class _Channel:
    def __init__(
        self,
        connect: Callable[[], Any],
        service: str,
        address: str,
        settings: ClientSettings,
        timeout: float,
    ) -> None:
        self._connect = connect
        self._link = _Link(connect())
        self._retired: list[_Link] = []
        self._renewing = threading.Lock()
        self._is_named = not ports.is_numeric(address)
        self._service = service
        self._timeout = timeout
        token = settings.service_token
        self._token: Metadata = ((security.TOKEN_KEY, security.bearer(token)),) if token else ()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._link.channel, name)

    def __enter__(self) -> "_Channel":
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> Any:
        self._is_named = False  # Or a late call would open it again.
        for link in (*self._retired, self._link):
            link.channel.close()

    def unary_unary(self, name: str, **codecs: Any) -> Callable[..., Any]:
        def call(request: Any, **options: Any) -> Any:
            with self._unary_call() as link:
                invoke = link.method("unary_unary", name, codecs)
                return invoke(request, **self._unary_options(**options))

        return call

    def unary_stream(self, name: str, **codecs: Any) -> Callable[..., Any]:
        return self._stream("unary_stream", name, codecs)

    def stream_stream(self, name: str, **codecs: Any) -> Callable[..., Any]:
        return self._stream("stream_stream", name, codecs)

    def _stream(self, shape: str, name: str, codecs: dict[str, Any]) -> Callable[..., Any]:
        def call(*request: Any, metadata: Metadata | None = None, **options: Any) -> Any:
            link, mark = self._begin()

            def end(stream: Any) -> None:
                link.note(reached=not self._was_cut_off(link, stream))
                link.calls.discard(mark)

            invoke = link.method(shape, name, codecs)
            stream = invoke(*request, metadata=self._metadata(metadata), **options)
            stream.add_done_callback(end)
            return stream

        return call

    @contextmanager
    def _unary_call(self) -> Iterator[_Link]:
        link, mark = self._begin()
        try:
            yield link
        except grpc.RpcError as error:
            raise self._failure(link, error) from error
        finally:
            link.calls.discard(mark)
        link.unreachable_since = None

    def _begin(self) -> tuple[_Link, object]:
        """The link for a new call, and the mark that keeps it open until the call ends."""
        mark = object()
        with self._renewing:
            if self._is_named and self._link.is_stale:
                self._renew()
            self._link.calls.add(mark)
            return self._link, mark

    def _renew(self) -> None:
        """A replica that is draining may still be answering calls on the old link."""
        self._retired.append(self._link)
        self._link = _Link(self._connect())
        for link in [link for link in self._retired if not link.calls]:
            self._retired.remove(link)
            self._discard(link)

    def _discard(self, link: _Link) -> None:
        link.channel.close()

    def _was_cut_off(self, link: _Link, stream: Any) -> bool:
        return stream.code() is grpc.StatusCode.UNAVAILABLE

    def _failure(self, link: _Link, error: grpc.RpcError) -> ServiceError:
        link.note(reached=error.code() is not grpc.StatusCode.UNAVAILABLE or is_refusal(error))
        return from_rpc(error, self._service)

    def _unary_options(
        self, timeout: float | None = None, metadata: Metadata | None = None, **others: Any
    ) -> dict[str, Any]:
        timeout = self._timeout if timeout is None else timeout
        return {"timeout": timeout, "metadata": self._metadata(metadata), **others}

    def _metadata(self, given: Iterable[tuple[str, str]] | None) -> Metadata:
        metadata = (*self._token, *(given or ()))
        current = logs.request_id.get()
        return (*metadata, (logs.REQUEST_ID_KEY, current)) if current else metadata


class _AioChannel(_Channel):
    async def __aenter__(self) -> "_AioChannel":
        return self

    async def __aexit__(self, *_error: object) -> None:
        await self.close()

    async def close(self) -> None:
        self._is_named = False
        for link in (*self._retired, self._link):
            await link.channel.close()

    def unary_unary(self, name: str, **codecs: Any) -> Callable[..., Any]:
        async def call(request: Any, **options: Any) -> Any:
            with self._unary_call() as link:
                invoke = link.method("unary_unary", name, codecs)
                return await invoke(request, **self._unary_options(**options))

        return call

    def _discard(self, link: _Link) -> None:
        self._closing = asyncio.ensure_future(link.channel.close())

    def _was_cut_off(self, link: _Link, stream: Any) -> bool:
        """A callback cannot await the stream's status. Nor can a closed channel give its state."""
        return self._is_named and link.channel.get_state() is not grpc.ChannelConnectivity.READY
