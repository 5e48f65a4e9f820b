"""Service tokens and TLS."""

import hmac
from collections.abc import Collection
from dataclasses import dataclass, field

import grpc

from letterhall.runtime import certificates, ports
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


def server_credentials(settings: GrpcSettings) -> grpc.ServerCredentials | None:
    cert, key = settings.tls_cert, settings.tls_key
    if cert is None and key is None:
        return None
    if cert is None or key is None:
        raise StartupError("TLS needs both --tls-cert and --tls-key.")
    return grpc.ssl_server_credentials([certificates.read_key_and_chain(key, cert)])


def channel_credentials(settings: ClientSettings) -> grpc.ChannelCredentials | None:
    if settings.tls_ca is None:
        return None
    return grpc.ssl_channel_credentials(certificates.read_authorities(settings.tls_ca))
