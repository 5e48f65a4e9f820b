"""One player's socket to one game: views and changes come down it, and actions may go up it."""

import asyncio
from collections.abc import Callable

import aiohttp
import orjson

from bench.chaos.client import TIMEOUT, UNREACHABLE, Account, Client, Refusal, pause_before_retry
from bench.chaos.journal import Journal, Json
from tests.support.changes import Gap, apply_change

STATUS_OF_FAULT = {"unavailable": 503, "internal": 500}


class Link:
    def __init__(
        self, client: Client, journal: Journal, game: str, account: Account, *, changes: bool
    ) -> None:
        self._client, self._journal, self._account = client, journal, account
        self._path = f"/games/{game}/live"
        self._wishes = {"changes": True, "my_games": True} if changes else {}
        self._view: Json = {}
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._is_up = asyncio.Event()
        self._takes_actions = False
        self._answers: dict[str, asyncio.Future[Json]] = {}

    async def follow(self, on_view: Callable[[Json, bool], None]) -> None:
        """Hands on each view, and whether a change made it. A silent socket stays behind."""
        while True:
            try:
                async with self._client.connect(self._path) as self._socket:
                    await self._socket.send_json({"token": self._account.token} | self._wishes)
                    async for message in self._socket:
                        if message.type is not aiohttp.WSMsgType.TEXT:
                            break
                        if not self._receive(orjson.loads(message.data), on_view):
                            break
            except UNREACHABLE as error:
                self._client.note_failure(self._path, None, repr(error))
            except Gap as gap:
                self._journal.write("gap", path=self._path, cause=str(gap))
            self._is_up.clear()
            for answer in self._answers.values():
                if not answer.done():
                    answer.set_result({})
            await pause_before_retry()

    async def act(self, action: Json, copies: int) -> int | None:
        """Repeats it until it is answered yes or no, and returns the version shown by then.

        None means that the socket is an older release's, which ignores actions.
        """
        while True:
            await self._is_up.wait()
            if not self._takes_actions:
                return None
            answer = await self._ask(action, copies)
            if "done" in answer:
                return self._view["version"]
            if error := answer.get("error"):
                self._note_error(error)
            self._journal.write("repeated", path=self._path)
            await pause_before_retry()

    async def _ask(self, action: Json, copies: int) -> Json:
        """The answer, which is empty after a break."""
        answer = self._answers[action["request_id"]] = asyncio.Future[Json]()
        try:
            async with asyncio.timeout(TIMEOUT.total):
                for _ in range(copies):
                    await self._socket.send_json({"action": action})
                return await answer
        except TimeoutError:
            self._client.note_failure(self._path, None, "An action had no answer.")
        except (aiohttp.ClientError, ConnectionError):
            pass  # The socket is closing, which `follow` deals with.
        finally:
            del self._answers[action["request_id"]]
        return {}

    def _receive(self, message: Json, on_view: Callable[[Json, bool], None]) -> bool:
        """Whether the socket is still of use."""
        if request_id := message.get("done") or message.get("request_id"):
            if (answer := self._answers.get(request_id)) and not answer.done():
                answer.set_result(message)
        elif "error" in message:
            self._note_error(message["error"])
            return False
        elif "change" in message:
            self._view = apply_change(self._view, message["change"])
            on_view(self._view, True)
        elif "game" in message:
            if not self._is_up.is_set():
                self._takes_actions = message.get("changes", False)
                self._is_up.set()
            self._view = message["game"]
            on_view(self._view, False)
        return True

    def _note_error(self, error: Json) -> None:
        if error["code"] not in STATUS_OF_FAULT:
            raise Refusal(self._path, error)
        self._client.note_failure(self._path, STATUS_OF_FAULT[error["code"]], error["message"])
