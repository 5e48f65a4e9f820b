"""One encrypted, signed request to a push service. Its libraries are large: import it late."""

import time
from collections.abc import Mapping
from typing import NamedTuple

import aiohttp
from cachetools import TTLCache
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from py_vapid.jwt import sign
from pywebpush import WebPusher
from yarl import URL

from game_svc.notices.push.endpoints import origin_of
from game_svc.storage.push import Device

TIMEOUT_SECONDS = 10
SIGNATURE_SECONDS = 12 * 3600
MAX_ORIGINS = 200


class PushReply(NamedTuple):
    # 0 if none came.
    status: int
    retry_after_seconds: int = 0


class PushTransport:
    def __init__(self, private_pem: str, public_key: str, contact: str) -> None:
        self._private_key = load_pem_private_key(private_pem.encode(), None)
        self._public_key = public_key
        self._contact = contact
        # Apple asks that a signature be used for an hour at least.
        self._tokens: TTLCache[str, str] = TTLCache(MAX_ORIGINS, SIGNATURE_SECONDS / 2)
        self._http = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),  # Each service's jobs have their own limit.
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(TIMEOUT_SECONDS),
        )

    async def send(self, device: Device, payload: bytes, headers: Mapping[str, str]) -> PushReply:
        """pywebpush only encrypts, since its own request would follow a redirect."""
        keys = {"p256dh": device.p256dh, "auth": device.auth}
        body = WebPusher({"endpoint": device.endpoint, "keys": keys}).encode(payload)["body"]
        headers = {
            **headers,
            "Authorization": f"vapid t={self._token_for(device.endpoint)},k={self._public_key}",
            "Content-Encoding": "aes128gcm",
        }
        try:
            async with self._http.post(
                URL(device.endpoint, encoded=True),
                data=body,
                headers=headers,
                allow_redirects=False,
            ) as reply:
                wait = reply.headers.get("Retry-After", "")
                return PushReply(reply.status, int(wait[:9]) if wait.isdecimal() else 0)
        except (aiohttp.ClientError, OSError):
            return PushReply(0)

    async def close(self) -> None:
        await self._http.close()

    def _token_for(self, endpoint: str) -> str:
        origin = origin_of(endpoint)
        if (token := self._tokens.get(origin)) is None:
            expires = int(time.time()) + SIGNATURE_SECONDS
            claims = {"aud": origin, "exp": expires, "sub": self._contact}
            token = self._tokens[origin] = sign(claims, self._private_key)
        return token
