"""Refusals as HTTP: one shape, whoever refuses."""

import math
from typing import Any

from letterhall.runtime.errors import ServiceError
from letterhall.runtime.languages import translate
from letterhall.sentences import Sentence

CODES_BY_STATUS = {
    400: ["bad_request"],
    401: ["unauthenticated"],
    403: ["forbidden"],
    404: ["not_found"],
    405: ["method_not_allowed"],
    408: ["too_slow"],
    409: [
        "not_your_turn",
        "stale_turn",
        "not_started",
        "game_over",
        "table_full",
        "request_reused",
        "too_soon",
        "name_taken",
        "seat_changed",
    ],
    413: ["too_large"],
    422: [
        "not_a_word",
        "bad_placement",
        "tiles_not_held",
        "swap_not_allowed",
        "word_repeated",
        "nothing_to_challenge",
    ],
    429: ["rate_limited"],
    500: ["internal"],
    503: ["unavailable"],
}
_STATUS_OF = {code: status for status, codes in CODES_BY_STATUS.items() for code in codes}


def bad_request(message: Sentence) -> ServiceError:
    return ServiceError("bad_request", message)


def status_of(error: ServiceError) -> int:
    """A code that only a newer game service knows is taken for a conflict with the game's state."""
    return _STATUS_OF.get(error.code, 409)


def body_of(error: ServiceError) -> dict[str, Any]:
    return {"error": {"code": error.code, "message": translate(error.message), **error.details}}


def headers_of(error: ServiceError) -> dict[str, str]:
    if error.code in ("rate_limited", "too_soon", "unavailable"):
        seconds = error.details.get("retry_after") or error.details.get("wait_ms", 0) / 1000
        return {"Retry-After": str(max(1, math.ceil(seconds)))}
    if error.code == "unauthenticated":
        return {"WWW-Authenticate": "Bearer"}
    return {}
