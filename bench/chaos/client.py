"""A patient client, behind a load balancer that knows only what the readiness probes tell it."""

import asyncio
import random
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass

import aiohttp
import orjson

from bench.chaos.journal import Journal, Json

PROBE_SECONDS = 0.2
RETRY_SECONDS = 0.5
TIMEOUT = aiohttp.ClientTimeout(total=15)
UNREACHABLE = (aiohttp.ClientError, TimeoutError)


class Refusal(Exception):
    """A final answer of no."""

    def __init__(self, path: str, error: Json) -> None:
        super().__init__(f"{path} was refused as {error['code']}: {error['message']}")
        self.code = error["code"]


@dataclass(frozen=True)
class Account:
    id: str
    token: str


class Client:
    def __init__(self, http: aiohttp.ClientSession, urls: Sequence[str], journal: Journal) -> None:
        self._http = http
        self._journal = journal
        self._is_ready = dict.fromkeys(urls, True)

    async def follow_readiness(self) -> None:
        await asyncio.gather(*map(self._probe, self._is_ready))

    async def call(self, path: str, account: Account | None, body: Json | None = None) -> Json:
        """A POST, or a GET if there is no body, repeated until it is answered yes or no."""
        headers = {"Authorization": f"Bearer {account.token}"} if account else {}
        method = "GET" if body is None else "POST"
        while True:
            try:
                async with self._http.request(
                    method, self._url(path), json=body, headers=headers, timeout=TIMEOUT
                ) as reply:
                    status, content = reply.status, await reply.json(loads=orjson.loads)
            except UNREACHABLE as error:
                self.note_failure(path, None, repr(error))
            else:
                if status < 400:
                    return content
                if status < 500:
                    raise Refusal(path, content["error"])
                self.note_failure(path, status, content["error"]["message"])
            await pause_before_retry()

    def connect(self, path: str) -> AbstractAsyncContextManager[aiohttp.ClientWebSocketResponse]:
        return self._http.ws_connect(self._url(path))

    def note_failure(self, path: str, status: int | None, cause: str) -> None:
        self._journal.write("failed", path=path, status=status, cause=cause)

    async def _probe(self, url: str) -> None:
        while True:
            is_ready = False
            with suppress(*UNREACHABLE):
                async with asyncio.timeout(3), self._http.get(f"{url}/readyz/web") as reply:
                    is_ready = reply.ok
            self._is_ready[url] = is_ready
            await asyncio.sleep(PROBE_SECONDS)

    def _url(self, path: str) -> str:
        ready = [url for url, is_ready in self._is_ready.items() if is_ready]
        return f"{random.choice(ready or list(self._is_ready))}/api/v1{path}"


async def pause_before_retry() -> None:
    await asyncio.sleep(RETRY_SECONDS * random.uniform(0.5, 1.5))
