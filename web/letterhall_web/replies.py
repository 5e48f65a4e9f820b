"""Messages as the JSON that the API and the sockets send."""

from functools import lru_cache

import orjson
from google.protobuf.message import Message

from letterhall import wire
from letterhall.rules import Json
from letterhall.v1.view_pb2 import GameView, HistoryEntry

# A move sends its game's whole history to the mover and to each socket, within moments.
_RECENT_ENTRIES = 8192


def to_json(message: Message) -> Json:
    """`wire.to_json`, for `orjson.dumps` alone. It takes the history out of a view."""
    if not isinstance(message, GameView):
        return wire.to_json(message)
    history = [_entry(entry.SerializeToString()) for entry in message.history]
    message.ClearField("history")
    return wire.to_json(message) | {"history": history}


@lru_cache(_RECENT_ENTRIES)
def _entry(serialized: bytes) -> orjson.Fragment:
    encoded = orjson.dumps(wire.to_json(HistoryEntry.FromString(serialized)))
    return orjson.Fragment(encoded.decode())  # Bytes from orjson each keep a 4 KiB buffer.
