"""A player who calls the game service over gRPC, and gets its replies as checked JSON."""

import queue
import random
import threading
import uuid
from contextlib import contextmanager, suppress

import grpc
import pytest

from letterhall import rules, wire
from letterhall.runtime.errors import ServiceError
from letterhall.v1 import (
    analysis_board_pb2,
    club_pb2,
    family_pb2,
    game_pb2,
    mail_pb2,
    moderation_pb2,
    notices_pb2,
    players_pb2,
    puzzles_pb2,
    series_pb2,
    tournaments_pb2,
)
from tests.support.amateur import choose_move
from tests.support.api import check_message
from tests.support.waiting import wait_until

PASSWORD = "correct horse battery"
PATIENCE_SECONDS = 60
# What a replica calls the stub of each.
SERVICES = {
    game_pb2: "games",
    players_pb2: "players",
    notices_pb2: "players",
    analysis_board_pb2: "analysis",
    family_pb2: "family",
    mail_pb2: "mail",
    tournaments_pb2: "tournaments",
    puzzles_pb2: "puzzles",
    series_pb2: "series",
    club_pb2: "club",
    moderation_pb2: "moderation",
}


class Client:
    """`client.GetGame(game_id=...)` makes that call. A lone game or tournament is unwrapped."""

    def __init__(self, replica, token=None, player=None, address="192.0.2.1", browser=""):
        self.browser = browser
        self.replica, self.token, self.player, self.address = replica, token, player, address
        self.id, self.name = (player["id"], player["name"]) if player else (None, None)

    def __getattr__(self, method):
        service = next((s for s in SERVICES if hasattr(s, f"{method}Request")), players_pb2)
        kind = getattr(service, f"{method}Request")
        stub = getattr(self.replica, SERVICES[service])

        def call(**fields):
            message = getattr(stub, method)(kind(**fields), metadata=self._metadata())
            check_message(message, reply := wire.to_json(message))
            return reply.get("game", reply.get("tournament", reply))

        return call

    def on(self, replica):
        return Client(replica, self.token, self.player, self.address, self.browser)

    def becomes(self, reply):
        return Client(self.replica, reply["token"], reply["player"], self.address, self.browser)

    def create(self, rules="letterio", opponents=("open",), **options):
        return self.CreateGame(rules=rules, opponents=opponents, options=options)["id"]

    def view(self, game):
        return self.GetGame(game_id=game)

    def act(self, game, action, **fields):
        """`action` is the rules', JSON, or just a type. It answers the current turn unless told."""
        if isinstance(action, str):
            action = {"type": action}
        elif not isinstance(action, dict):
            action = rules.action_to_json(action)
        if "turn" not in fields:
            fields["turn"] = self.view(game)["turn"]
        fields.setdefault("request_id", uuid.uuid4().hex)
        return self.SubmitAction(game_id=game, action=action, **fields)

    def begin_action(self, game, action, **fields):
        """A call that is under way, and can be cancelled."""
        channel = grpc.insecure_channel(self.replica.address, [("grpc.enable_http_proxy", 0)])
        submit = channel.unary_unary("/letterhall.v1.GameService/SubmitAction")
        action = wire.action_message(action)
        request = game_pb2.SubmitActionRequest(game_id=game, action=action, **fields)
        return submit.future(request.SerializeToString(), metadata=self._metadata())

    def move(self, view):
        """Play a legal move from this player's own view."""
        action = choose_move(view, random.Random(view["turn"]))
        return self.act(view["id"], action, turn=view["turn"])

    def wait_for(self, game, condition):
        return wait_until(lambda: condition(view := self.view(game)) and view, "the game")

    @contextmanager
    def watching(self, game=None, **subject):
        with Watch(self.replica) as watch:
            watch.send(subscription=1, player_token=self.token, game_id=game, **subject)
            yield watch

    def _metadata(self):
        return [
            ("client-address", self.address),
            ("client-browser", self.browser),
            ("player-token", self.token or ""),
        ]


class Watch:
    """One Watch stream."""

    def __init__(self, replica):
        self._requests, self._responses = queue.SimpleQueue(), queue.SimpleQueue()
        self._call = replica.games.Watch(iter(self._requests.get, None))
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._requests.put(None)
        self._call.cancel()

    def send(self, **fields):
        self._requests.put(game_pb2.WatchRequest(**fields))

    def receive(self):
        return self._responses.get(timeout=PATIENCE_SECONDS)

    def next(self):
        response = self.receive()
        update = getattr(response, response.WhichOneof("update"))
        if response.HasField("error"):
            raise ServiceError(update.code, update.message)
        return wire.to_json(update)

    def until(self, condition):
        while not condition(update := self.next()):
            pass
        return update

    def _read(self):
        with suppress(grpc.RpcError):
            for response in self._call:
                for each in (response, *response.more):
                    self._responses.put(each)


@contextmanager
def refused(code, saying=None):
    with pytest.raises(ServiceError, match=saying) as caught:
        yield caught
    assert caught.value.code == code, caught.value.message


def outcome(call, *arguments, **fields):
    """The reply, or the refusal's code."""
    try:
        return call(*arguments, **fields)
    except ServiceError as error:
        return error.code


def column(rows, key):
    return [row[key] for row in rows]


def is_over(view):
    return view["status"] in ("finished", "abandoned")


def seconds_left(view):
    return [seat["clock_ms"] / 1000 for seat in view["seats"]]
