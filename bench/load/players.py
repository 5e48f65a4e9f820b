"""Two players at a table, each with a socket, who time a move from one to the other."""

import asyncio
import time
import uuid
from typing import Any

import aiohttp
import orjson

Json = dict[str, Any]

PATIENCE_SECONDS = 30


class Failed(Exception):
    """A request was refused, or a move never arrived."""


class Caller:
    def __init__(self, http: aiohttp.ClientSession, url: str) -> None:
        self._http = http
        self._url = f"{url}/api/v1"

    async def post(self, path: str, token: str | None, body: Json) -> Json:
        headers = {"Content-Type": "application/json"}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        async with self._http.post(
            self._url + path, data=orjson.dumps(body), headers=headers
        ) as reply:
            content = await reply.read()
        if not reply.ok:
            raise Failed(f"{reply.status} {content.decode()}")
        return orjson.loads(content)

    async def watch(self, game_id: str, token: str) -> aiohttp.ClientWebSocketResponse:
        socket = await self._http.ws_connect(f"{self._url}/games/{game_id}/live")
        await socket.send_json({"token": token})
        return socket


class Seat:
    """Keeps the latest view, and when it came."""

    def __init__(self, token: str, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.token, self.socket = token, socket
        self.view: Json = {"turn": -1}
        self._arrived_at = 0.0
        self._changed = asyncio.Event()
        self._reading = asyncio.create_task(self._read())

    async def shown(self, turn: int) -> float:
        """When the socket brought this turn."""
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while self.view["turn"] < turn:
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            raise Failed(f"A socket showed nothing for {PATIENCE_SECONDS} s.") from None
        return self._arrived_at

    async def _read(self) -> None:
        async for message in self.socket:
            self._arrived_at, self.view = time.monotonic(), orjson.loads(message.data)["game"]
            self._changed.set()


class Table:
    def __init__(self, caller: Caller, game_id: str, seats: list[Seat]) -> None:
        self._caller = caller
        self._path = f"/games/{game_id}/actions"
        self.seats = seats

    @classmethod
    async def open(cls, caller: Caller, game_id: str, tokens: list[str]) -> "Table":
        seats = [Seat(token, await caller.watch(game_id, token)) for token in tokens]
        for seat in seats:
            await seat.shown(0)
        return cls(caller, game_id, seats)

    @property
    def is_live(self) -> bool:
        return all(s.view["status"] == "playing" and not s.socket.closed for s in self.seats)

    @property
    def movers_view(self) -> Json:
        return self.seats[self.seats[0].view["to_move"]].view

    async def move(self, action: Json) -> float:
        """Returns when the opponent saw it."""
        view = self.movers_view
        mover, opponent = self.seats[view["to_move"]], self.seats[1 - view["to_move"]]
        body = action | {"turn": view["turn"], "request_id": uuid.uuid4().hex}
        await self._caller.post(self._path, mover.token, body)
        await mover.shown(view["turn"] + 1)
        return await opponent.shown(view["turn"] + 1)

    async def close(self) -> None:
        for seat in self.seats:
            await seat.socket.close()
