"""The people at a table, each with a page's socket, who time a move from one to the other."""

import asyncio
import time
import uuid
from collections.abc import Container
from dataclasses import dataclass
from typing import Any

import aiohttp
import orjson

from tests.support.changes import apply_change

Json = dict[str, Any]

PATIENCE_SECONDS = 30


class Failed(Exception):
    """A request was refused, or a move never arrived."""


@dataclass(frozen=True)
class Caller:
    """As a page calls. With `whole_views`, moves go by POST and sockets bring whole views."""

    http: aiohttp.ClientSession
    url: str
    whole_views: bool
    # The tokens of those whose page is hidden.
    away: Container[str] = ()

    async def post(self, path: str, token: str | None, body: Json) -> Json:
        return await self.send("POST", path, token, body)

    async def send(self, method: str, path: str, token: str | None, body: Json) -> Json:
        headers = {"Content-Type": "application/json"}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        async with self.http.request(
            method, f"{self.url}/api/v1{path}", data=orjson.dumps(body), headers=headers
        ) as reply:
            content = await reply.read()
        if not reply.ok:
            raise Failed(f"{reply.status} {content.decode()}")
        return orjson.loads(content)

    async def watch(self, game_id: str, token: str) -> aiohttp.ClientWebSocketResponse:
        url = f"{self.url}/api/v1/games/{game_id}/live"
        socket = await self.http.ws_connect(url, decode_text=False)
        wishes = {} if self.whole_views else {"changes": True, "my_games": True}
        wishes |= {"away": True} if token in self.away else {}
        await socket.send_json({"token": token} | wishes)
        return socket


class Seat:
    """Keeps the latest view, and when each turn came."""

    def __init__(self, token: str, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.token, self.socket = token, socket
        self.view: Json = {"turn": -1}
        self._received_bytes = 0
        self._arrivals: list[tuple[int, float]] = []
        self._last_done: str | None = None
        self._failure: str | None = None
        self._changed = asyncio.Event()
        self._reading = asyncio.create_task(self._read())

    @property
    def is_sound(self) -> bool:
        return self._failure is None and not self.socket.closed

    async def act(self, action: Json) -> None:
        await self.socket.send_frame(orjson.dumps({"action": action}), aiohttp.WSMsgType.TEXT)
        while self._last_done != action["request_id"]:
            await self._news()

    async def shown(self, turn: int) -> float:
        """When the socket first brought this turn, or a later one."""
        while self.view["turn"] < turn:
            await self._news()
        self._arrivals = [arrival for arrival in self._arrivals if arrival[0] >= turn]
        return self._arrivals[0][1]

    def take_bytes(self) -> int:
        """The size of all messages since this was last called."""
        count, self._received_bytes = self._received_bytes, 0
        return count

    async def _news(self) -> None:
        if self._failure:
            raise Failed(self._failure)
        self._changed.clear()
        await self._changed.wait()

    async def _read(self) -> None:
        try:
            async for message in self.socket:
                self._receive(message.data)
                self._changed.set()
            self._failure = f"A socket closed with code {self.socket.close_code}."
        except Exception as failure:
            self._failure = repr(failure)
        self._changed.set()

    def _receive(self, text: bytes) -> None:
        now, message = time.monotonic(), orjson.loads(text)
        self._received_bytes += len(text)
        if "error" in message:
            raise Failed(message["error"]["message"])
        self._last_done = message.get("done", self._last_done)
        if change := message.get("change"):
            self.view = apply_change(self.view, change)
        elif "game" in message:
            self.view = message["game"]
        else:
            return
        self._arrivals.append((self.view["turn"], now))


class Table:
    """`seats` are by their numbers. The computer's is not among them."""

    def __init__(self, caller: Caller, game_id: str, seats: dict[int, Seat]) -> None:
        self._caller = caller
        self._path = f"/games/{game_id}/actions"
        self.seats = seats
        self.has_computer = len(seats) == 1
        self._first = next(iter(seats.values()))

    @classmethod
    async def open(cls, caller: Caller, game_id: str, tokens: dict[int, str]) -> "Table":
        seats = {n: Seat(token, await caller.watch(game_id, token)) for n, token in tokens.items()}
        table = cls(caller, game_id, seats)
        async with asyncio.timeout(PATIENCE_SECONDS):
            for seat in seats.values():
                await seat.shown(0)
        await table.computers_reply()
        return table

    @property
    def is_live(self) -> bool:
        return all(s.view["status"] == "playing" and s.is_sound for s in self.seats.values())

    @property
    def turn(self) -> int:
        return self._first.view["turn"]

    @property
    def movers_view(self) -> Json:
        return self.seats[self._first.view["to_move"]].view

    async def move(self, action: Json) -> float:
        """Returns when the opponent saw it, or against the computer when the mover did."""
        view = self.movers_view
        mover = self.seats[view["to_move"]]
        opponent = self.seats.get(1 - view["to_move"], mover)
        turn = view["turn"]
        body = action | {"turn": turn, "request_id": uuid.uuid4().hex}
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                if self._caller.whole_views:
                    await self._caller.post(self._path, mover.token, body)
                else:
                    await mover.act(body)
                await mover.shown(turn + 1)
                return await opponent.shown(turn + 1)
        except TimeoutError:
            raise Failed(f"A move did not arrive within {PATIENCE_SECONDS} s.") from None

    async def computers_reply(self) -> None:
        """Wait until it is a person's turn, or the game is over."""
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while self.is_live and self._first.view["to_move"] not in self.seats:
                    await self._first.shown(self.turn + 1)
        except TimeoutError:
            raise Failed(f"The computer did not move within {PATIENCE_SECONDS} s.") from None

    async def close(self) -> None:
        for seat in self.seats.values():
            await seat.socket.close()
