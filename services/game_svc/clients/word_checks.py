"""Word checks share a stream to the lexicon, since a message costs far less than a call."""

import asyncio
import time
from collections import deque
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

import grpc

from letterhall.runtime import logs
from letterhall.runtime.errors import ServiceError
from letterhall.v1 import lexicon_pb2 as pb

if TYPE_CHECKING:
    from letterhall.v1.lexicon_pb2_grpc import LexiconServiceAsyncStub

    _Stream = grpc.aio.StreamStreamCall[pb.CheckWordsStreamRequest, pb.CheckWordsStreamResponse]

# A stream stays with one replica, so it is renewed, and the replicas take turns.
STREAM_SECONDS = 30
ANSWER_SECONDS = 1.0
MAX_IN_A_MESSAGE = 500
_BROKEN = grpc.aio.BaseError, grpc.RpcError, asyncio.InvalidStateError, TimeoutError


class _Check(NamedTuple):
    request: pb.CheckWordsRequest
    request_id: str | None
    # None if the stream broke first.
    answer: asyncio.Future[pb.CheckWordsStreamResponse.Result | None]


class WordChecks:
    def __init__(self, stub: "LexiconServiceAsyncStub") -> None:
        self._stub = stub
        self._waiting: deque[_Check] = deque()
        self._has_work = asyncio.Event()

    async def check(self, request: pb.CheckWordsRequest) -> pb.CheckWordsResponse:
        """As `CheckWords`, which it falls back on if a replica fails or must read the list."""
        check = _Check(request, logs.request_id.get(), asyncio.get_running_loop().create_future())
        self._waiting.append(check)
        self._has_work.set()
        result = await check.answer
        if result is None or result.failure.code == "not_loaded":
            return await self._stub.CheckWords(request)
        if result.HasField("failure"):
            raise ServiceError(result.failure.code, result.failure.message)
        return result.answer

    async def run(self) -> None:
        while True:
            await self._has_work.wait()
            stream, ends_at = self._stub.CheckWordsStream(), time.monotonic() + STREAM_SECONDS
            try:
                while time.monotonic() < ends_at and await self._ask_all_waiting(stream):
                    pass
                # A stream that is ended, not cancelled, counts as a success in the metrics.
                with suppress(*_BROKEN):
                    async with asyncio.timeout(ANSWER_SECONDS):
                        await stream.done_writing()
                        await stream.code()
            finally:
                stream.cancel()

    async def _ask_all_waiting(self, stream: "_Stream") -> bool:
        """Whether the stream still works. Checks that come meanwhile share the next message."""
        await self._has_work.wait()
        batch = [self._waiting.popleft() for _ in range(min(len(self._waiting), MAX_IN_A_MESSAGE))]
        if not self._waiting:
            self._has_work.clear()
        reply = None
        message = pb.CheckWordsStreamRequest(
            checks=[check.request for check in batch],
            request_ids=[check.request_id for check in batch if check.request_id],
        )
        with suppress(*_BROKEN):
            async with asyncio.timeout(ANSWER_SECONDS):
                await stream.write(message)
                reply = await stream.read()
        results = reply.results if isinstance(reply, pb.CheckWordsStreamResponse) else None
        for index, (_, _, answer) in enumerate(batch):
            if not answer.done():
                answer.set_result(results[index] if results else None)
        return results is not None
