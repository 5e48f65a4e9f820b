"""Service tokens and TLS."""

import hmac
import ssl
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

import grpc

from letterhall.runtime import ports
from letterhall.runtime.errors import StartupError
from letterhall.runtime.settings import ClientSettings, GrpcSettings, clean_token

TOKEN_KEY = "authorization"


@dataclass(frozen=True)
class LimitedToken:
    """A second token, for outside callers, that opens only the named methods."""

    token: str = field(repr=False)
    methods: Collection[str]


def bearer(token: str) -> str:
    """A token as call metadata."""
    try:
        return f"Bearer {clean_token(token)}"
    except ValueError as error:
        raise StartupError(str(error)) from None


class Gate:
    """Decides who may call which method."""

    def __init__(self, settings: GrpcSettings, limited: LimitedToken | None) -> None:
        if not settings.service_token and not ports.is_loopback(settings.host):
            raise StartupError(f"Listening on {settings.host} needs LETTERHALL_SERVICE_TOKEN.")
        if limited and limited.token.strip() == (settings.service_token or "").strip():
            raise StartupError("The token for outside callers must differ from the service token.")
        if limited and not settings.service_token:
            raise StartupError("A token for outside callers needs LETTERHALL_SERVICE_TOKEN too.")
        self._full = bearer(settings.service_token).encode() if settings.service_token else None
        self._limited = bearer(limited.token).encode() if limited else None
        self._limited_methods = limited.methods if limited else ()

    def objection(self, method: str, offered: str) -> tuple[grpc.StatusCode, str] | None:
        """Why a caller who offers this `authorization` may not call `method`, if so."""
        if self._full is None or hmac.compare_digest(offered.encode(), self._full):
            return None
        if self._limited is None or not hmac.compare_digest(offered.encode(), self._limited):
            return grpc.StatusCode.UNAUTHENTICATED, "Send `authorization: Bearer TOKEN`."
        if method not in self._limited_methods:
            return grpc.StatusCode.PERMISSION_DENIED, f"This token may not call {method}."
        return None


# gRPC reports a bad certificate late and obscurely, so `ssl` reads each one first.


def server_credentials(settings: GrpcSettings) -> grpc.ServerCredentials | None:
    cert, key = settings.tls_cert, settings.tls_key
    if cert is None and key is None:
        return None
    if cert is None or key is None:
        raise StartupError("TLS needs both --tls-cert and --tls-key.")
    pair = _read(key), _read(cert)
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(cert, key, password="")
    except ssl.SSLError:
        raise StartupError(f"{cert} and {key} are not a PEM certificate and its key.") from None
    return grpc.ssl_server_credentials([pair])


def channel_credentials(settings: ClientSettings) -> grpc.ChannelCredentials | None:
    if settings.tls_ca is None:
        return None
    roots = _read(settings.tls_ca)
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(settings.tls_ca)
    except ssl.SSLError:
        raise StartupError(f"{settings.tls_ca} holds no PEM certificate.") from None
    return grpc.ssl_channel_credentials(roots)


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise StartupError(f"Cannot read {path}: {error.strerror}.") from None
