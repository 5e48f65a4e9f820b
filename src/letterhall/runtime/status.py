"""A refusal on the wire: a gRPC status, its message, and a JSON trailer with code and details."""

import json

import grpc
from grpc import StatusCode

from letterhall.runtime.errors import Refused, ServiceError, unavailable
from letterhall.runtime.logs import log_call
from letterhall.sentences import Sentence, say

ERROR_TRAILER = "letterhall-error"
# The message as its template and parameters, for a caller that translates it.
SENTENCE_TRAILER = "letterhall-sentence"
# A server that chose to refuse has answered. Retrying at every tier would only multiply its load.
NO_RETRY_TRAILER = ("grpc-retry-pushback-ms", "-1")
# gRPC drops a reply whose trailers pass 8 KiB, and a character may take twelve bytes there.
MAX_MESSAGE_LENGTH = 400
MAX_SENTENCE_BYTES = 1500

# Any other code is a rule of the game that says no: FAILED_PRECONDITION.
STATUS_OF_CODE = {
    "bad_request": StatusCode.INVALID_ARGUMENT,
    "too_large": StatusCode.INVALID_ARGUMENT,
    "unauthenticated": StatusCode.UNAUTHENTICATED,
    "forbidden": StatusCode.PERMISSION_DENIED,
    "not_found": StatusCode.NOT_FOUND,
    "stale_turn": StatusCode.ABORTED,
    "request_reused": StatusCode.ALREADY_EXISTS,
    "rate_limited": StatusCode.RESOURCE_EXHAUSTED,
    "unavailable": StatusCode.UNAVAILABLE,
    "internal": StatusCode.INTERNAL,
}

Status = tuple[StatusCode, str, tuple[tuple[str, str], ...]]


def to_status(refusal: Refused) -> Status:
    trailer = json.dumps({**refusal.details, "code": refusal.code}, separators=(",", ":"))
    trailers = [(ERROR_TRAILER, trailer), NO_RETRY_TRAILER]
    if isinstance(refusal.message, Sentence):
        sentence = json.dumps(refusal.message.to_json())
        if len(sentence) <= MAX_SENTENCE_BYTES:
            trailers.append((SENTENCE_TRAILER, sentence))
    return (
        STATUS_OF_CODE.get(refusal.code, StatusCode.FAILED_PRECONDITION),
        refusal.message[:MAX_MESSAGE_LENGTH],
        tuple(trailers),
    )


def is_refusal(error: grpc.RpcError) -> bool:
    """Whether a server of ours answered the failed call."""
    return ERROR_TRAILER in _trailers(error)


def _trailers(error: grpc.RpcError) -> dict[str, str]:
    return dict(iter(error.trailing_metadata() or ()))  # type: ignore[arg-type]


def from_rpc(error: grpc.RpcError, service: str) -> ServiceError:
    """The refusal that a failed call to `service` ("lexicon", say) carried, or amounts to."""
    status, message = error.code(), error.details() or ""
    trailers = _trailers(error)
    if SENTENCE_TRAILER in trailers:
        message = Sentence.from_json(json.loads(trailers[SENTENCE_TRAILER]))
    if ERROR_TRAILER in trailers:
        return ServiceError(message=message, **json.loads(trailers[ERROR_TRAILER]))

    log_call("call failed", callee=service, status=status.name, cause=message)
    if status is StatusCode.RESOURCE_EXHAUSTED:
        return ServiceError("too_large", say("That request is too large."))
    if status in (StatusCode.UNAUTHENTICATED, StatusCode.PERMISSION_DENIED):
        # The operator's fault, not the player's: `unauthenticated` would sign the player out.
        return unavailable(say("The {service} service refused the service token.", service=service))
    return unavailable(
        say("The {service} service cannot be reached. Try again in a moment.", service=service)
    )
