"""The hall's stack with no game in it, as three processes: the baseline for a move's cost.

A move is a Flask route, a call to an asyncio gRPC server, its call to a threaded one, one durable
commit, and a push to two sockets. There are no rules, views, sessions, logs or metrics.
"""

import asyncio
import os
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ClassVar

import grpc
import orjson
import sqlalchemy
import uvloop
from flask import Flask, Response, request
from uvicorn_worker import UvicornWorker

from game_svc.storage.engines import database_url, open_engine, sqlite_path
from letterhall.runtime.pauses import keep_pauses_short
from letterhall.v1 import game_pb2, game_pb2_grpc, lexicon_pb2, lexicon_pb2_grpc
from letterhall.v1.view_pb2 import GameView
from letterhall_web.server.bridge import Bridge
from letterhall_web.server.intake import read_body
from letterhall_web.settings import Settings

DEADLINE_SECONDS = 5


class Lexicon(lexicon_pb2_grpc.LexiconServiceServicer):
    def CheckWords(self, request: Any, context: Any) -> Any:
        return lexicon_pb2.CheckWordsResponse()


class Game(game_pb2_grpc.GameServiceServicer):
    def __init__(self) -> None:
        url = database_url(os.environ["BARE_DATABASE"], None)
        writers = 1 if sqlite_path(url) else 4
        self._engine = open_engine(url, connections=writers)
        self._writers = ThreadPoolExecutor(writers)
        moves = sqlalchemy.Table(
            "moves", sqlalchemy.MetaData(), sqlalchemy.Column("game", sqlalchemy.Text)
        )
        moves.create(self._engine)
        self._insert = moves.insert()
        channel = grpc.aio.insecure_channel(os.environ["BARE_LEXICON"])
        self._lexicon = lexicon_pb2_grpc.LexiconServiceStub(channel)
        self._updates = asyncio.Queue[GameView]()

    async def SubmitAction(self, request: Any, context: Any) -> Any:
        await self._lexicon.CheckWords(lexicon_pb2.CheckWordsRequest(), timeout=DEADLINE_SECONDS)
        loop = asyncio.get_running_loop()
        await loop.run_in_executor(self._writers, self._commit, request.game_id)
        view = GameView(id=request.game_id, turn=request.turn + 1)
        self._updates.put_nowait(view)
        return game_pb2.SubmitActionResponse(game=view)

    async def Watch(self, requests: Any, context: Any) -> Any:
        while True:
            yield game_pb2.WatchResponse(game=await self._updates.get())

    def _commit(self, game_id: str) -> None:
        with self._engine.begin() as connection:
            connection.execute(self._insert, {"game": game_id})


class Web:
    def __init__(self) -> None:
        self._games = game_pb2_grpc.GameServiceStub(grpc.insecure_channel(os.environ["BARE_GAME"]))
        self._sockets: dict[str, list[Any]] = defaultdict(list)
        flask = Flask(__name__)
        flask.add_url_rule("/api/v1/games/<game_id>/actions", "move", self._move, methods=["POST"])
        self._flask = Bridge(flask, Settings.web_threads)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "http":
            return await self._flask.answer(scope, await read_body(scope, receive), send)
        await receive()
        if scope["type"] == "lifespan":
            keep_pauses_short(allocations_per_full_collection=2_000_000)
            await send({"type": "lifespan.startup.complete"})
            return await self._push()
        await send({"type": "websocket.accept"})
        await receive()
        game_id = scope["path"].split("/")[-2]
        self._sockets[game_id].append(send)
        await send({"type": "websocket.send", "text": _update(GameView(id=game_id))})
        await receive()
        return self._sockets[game_id].remove(send)

    def _move(self, game_id: str) -> Response:
        turn = orjson.loads(request.get_data())["turn"]
        asked = game_pb2.SubmitActionRequest(game_id=game_id, turn=turn)
        reply = self._games.SubmitAction(asked, timeout=DEADLINE_SECONDS)
        return Response(_update(reply.game), content_type="application/json")

    async def _push(self) -> None:
        games = game_pb2_grpc.GameServiceStub(grpc.aio.insecure_channel(os.environ["BARE_GAME"]))
        async for response in games.Watch(wait_for_ready=True):
            event = {"type": "websocket.send", "text": _update(response.game)}
            for send in self._sockets[response.game.id]:
                await send(event)


class Worker(UvicornWorker):
    CONFIG_KWARGS: ClassVar[dict[str, Any]] = {
        "loop": "uvloop",
        "http": "httptools",
        "access_log": False,
        "timeout_keep_alive": 75,
        "ws": "websockets-sansio",
        "ws_per_message_deflate": False,
    }


def _update(view: GameView) -> str:
    game = {"id": view.id, "turn": view.turn, "to_move": view.turn % 2, "status": "playing"}
    return orjson.dumps({"game": game}).decode()


def serve_lexicon() -> None:
    server = grpc.server(ThreadPoolExecutor(4))
    lexicon_pb2_grpc.add_LexiconServiceServicer_to_server(Lexicon(), server)
    server.add_insecure_port(os.environ["BARE_LEXICON"])
    server.start()
    server.wait_for_termination()


async def serve_game() -> None:
    server = grpc.aio.server()
    game_pb2_grpc.add_GameServiceServicer_to_server(Game(), server)
    server.add_insecure_port(os.environ["BARE_GAME"])
    keep_pauses_short(allocations_per_full_collection=2_000_000)
    await server.start()
    await server.wait_for_termination()


if __name__ == "__main__":
    if sys.argv[1] == "lexicon":
        serve_lexicon()
    else:
        uvloop.run(serve_game())
