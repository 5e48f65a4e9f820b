"""Channels to our services. Make a stub from one as from any gRPC channel.

Each call carries the service token and the current request id. A unary call also has a deadline
and fails with `ServiceError`. A stream is gRPC's own call object, with a deadline only if given
one; `status.from_rpc` reads its errors.

These wrap the channel, where interceptors would cost a future or a task on every call.
"""

import json
from collections.abc import Callable, Collection, Iterable
from typing import Any, cast

import grpc

from letterhall.runtime import logs, security
from letterhall.runtime.settings import ClientSettings
from letterhall.runtime.status import from_rpc

DEFAULT_TIMEOUT_SECONDS = 5.0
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
    channel = _connect(grpc, address, settings, never_retry)
    return cast(grpc.Channel, _Channel(channel, service, settings, timeout))


def open_aio_channel(
    service: str,
    address: str,
    settings: ClientSettings,
    *,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    never_retry: Collection[str] = (),
) -> grpc.aio.Channel:
    """As `open_channel`, for the running event loop."""
    channel = _connect(grpc.aio, address, settings, never_retry)
    return cast(grpc.aio.Channel, _AioChannel(channel, service, settings, timeout))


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
    )
    target = f"ipv4:{address}" if "," in address else address
    if credentials := security.channel_credentials(settings):
        return api.secure_channel(target, credentials, options)
    return api.insecure_channel(target, options)


class _Channel:
    def __init__(self, inner: Any, service: str, settings: ClientSettings, timeout: float) -> None:
        self._inner = inner
        self._service = service
        self._timeout = timeout
        token = settings.service_token
        self._token: Metadata = ((security.TOKEN_KEY, security.bearer(token)),) if token else ()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._inner, name)

    def __enter__(self) -> "_Channel":
        return self

    def __exit__(self, *_error: object) -> None:
        self._inner.close()

    def unary_unary(self, *method: Any, **codecs: Any) -> Callable[..., Any]:
        invoke = self._inner.unary_unary(*method, **codecs)

        def call(request: Any, **options: Any) -> Any:
            try:
                return invoke(request, **self._unary_options(**options))
            except grpc.RpcError as error:
                raise from_rpc(error, self._service) from error

        return call

    def unary_stream(self, *method: Any, **codecs: Any) -> Callable[..., Any]:
        return self._stream(self._inner.unary_stream(*method, **codecs))

    def stream_stream(self, *method: Any, **codecs: Any) -> Callable[..., Any]:
        return self._stream(self._inner.stream_stream(*method, **codecs))

    def _stream(self, invoke: Callable[..., Any]) -> Callable[..., Any]:
        def call(*request: Any, metadata: Metadata | None = None, **options: Any) -> Any:
            return invoke(*request, metadata=self._metadata(metadata), **options)

        return call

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
        await self._inner.close()

    def unary_unary(self, *method: Any, **codecs: Any) -> Callable[..., Any]:
        invoke = self._inner.unary_unary(*method, **codecs)

        async def call(request: Any, **options: Any) -> Any:
            try:
                return await invoke(request, **self._unary_options(**options))
            except grpc.RpcError as error:
                raise from_rpc(error, self._service) from error

        return call
