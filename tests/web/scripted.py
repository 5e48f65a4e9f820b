"""A game service over real gRPC that does as a test says: stalls, floods, or breaks its stream.

The real one, which cannot be made to do these on cue, stands behind the tests in tests/system.
"""

import queue
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
from prometheus_client.parser import text_string_to_metric_families

from letterhall.v1 import game_pb2, game_pb2_grpc, players_pb2, players_pb2_grpc
from letterhall.v1.view_pb2 import GameView
from tests.support.processes import fetch

_BREAK = object()


class ScriptedGameService(
    game_pb2_grpc.GameServiceServicer, players_pb2_grpc.PlayerServiceServicer
):
    def __init__(self):
        self.gate = threading.Event()  # Calls wait while it is clear.
        self.subscriptions = {}  # By (stream's queue, number).
        self._streams = []
        self.reset()
        self._server = grpc.server(ThreadPoolExecutor(64))
        game_pb2_grpc.add_GameServiceServicer_to_server(self, self._server)
        players_pb2_grpc.add_PlayerServiceServicer_to_server(self, self._server)
        self.address = f"127.0.0.1:{self._server.add_insecure_port('127.0.0.1:0')}"

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *error):
        self._server.stop(0).wait()

    def reset(self):
        self.calls = []  # Each is (request, metadata).
        self.version = 1
        self.deadline = 1000
        self.gate.set()

    def _answer(self, request, context, reply):
        self.calls.append((request, dict(context.invocation_metadata())))
        self.gate.wait()
        return reply

    def CreateGuest(self, request, context):
        reply = players_pb2.CreateGuestResponse(token="guest", player={"name": request.name})
        return self._answer(request, context, reply)

    def GetLobby(self, request, context):
        return self._answer(request, context, game_pb2.GetLobbyResponse())

    def GetHint(self, request, context):
        return self._answer(request, context, game_pb2.GetHintResponse())

    def GetWordLists(self, request, context):
        """Never waits at the gate."""
        return game_pb2.GetWordListsResponse(names=["standard"])

    def Watch(self, requests, context):
        stream = queue.Queue()
        self._streams.append(stream)
        threading.Thread(target=self._read, args=(requests, stream), daemon=True).start()
        try:
            yield from iter(stream.get, _BREAK)
        finally:
            self._streams.remove(stream)
            for key in [key for key in list(self.subscriptions) if key[0] is stream]:
                self.subscriptions.pop(key, None)
        context.abort(grpc.StatusCode.UNAVAILABLE, "broken on purpose")

    def _read(self, requests, stream):
        try:
            for request in requests:
                if request.heartbeat:
                    stream.put(game_pb2.WatchResponse(heartbeat=True))
                elif request.cancel:
                    self.subscriptions.pop((stream, request.subscription), None)
                else:
                    self.subscriptions[stream, request.subscription] = request
                    stream.put(self._update(request.subscription))
        except grpc.RpcError:
            pass  # The front end has gone.
        stream.put(_BREAK)

    def _update(self, number, padding=""):
        view = GameView(version=self.version, deadline_at_ms=self.deadline, notices=[padding])
        return game_pb2.WatchResponse(subscriptions=[number], game=view)

    def publish(self, padding=""):
        self.version += 1
        for stream, number in list(self.subscriptions):
            stream.put(self._update(number, padding))

    def break_streams(self):
        for stream in list(self._streams):
            stream.put(_BREAK)

    def watchers_of(self, game_id):
        return [each for each in list(self.subscriptions.values()) if each.game_id == game_id]


def metric(service, name, **labels):
    """The sum of the matching samples on a service's metrics port."""
    families = text_string_to_metric_families(fetch(service.metrics_url))
    return sum(
        sample.value
        for family in families
        for sample in family.samples
        if sample.name == name and labels.items() <= sample.labels.items()
    )
