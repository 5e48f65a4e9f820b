"""Request ids, which let a client repeat a request whose reply it never saw."""

import hashlib
from dataclasses import dataclass

import orjson

from game_svc.model.errors import bad_request
from letterhall.sentences import say

MAX_ID_LENGTH = 200


@dataclass(frozen=True, slots=True)
class Request:
    """Digests of whose request id it is, and of what was asked."""

    key: str
    body: str

    @classmethod
    def of(cls, player_id: str, request_id: str, *body: object) -> "Request":
        if not 0 < len(request_id) <= MAX_ID_LENGTH:
            raise bad_request(
                say(
                    "`request_id` must be text of 1 to {max_id_length} characters.",
                    max_id_length=MAX_ID_LENGTH,
                )
            )
        return cls(_digest(player_id, request_id), _digest(*body))

    @classmethod
    def if_given(cls, player_id: str, request_id: str | None, *body: object) -> "Request | None":
        return None if request_id is None else cls.of(player_id, request_id, *body)


def _digest(*parts: object) -> str:
    encoded = orjson.dumps(parts, option=orjson.OPT_SORT_KEYS)
    return hashlib.blake2b(encoded, digest_size=16).hexdigest()
