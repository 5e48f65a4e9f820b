"""The refusals that the service makes itself. The rules have their own."""

from letterhall.runtime.errors import ServiceError
from letterhall.sentences import Sentence, say

_NO_TOKEN = say("Sign in, or play as a guest, first.")


def bad_request(message: Sentence) -> ServiceError:
    return ServiceError("bad_request", message)


def forbidden(message: Sentence) -> ServiceError:
    return ServiceError("forbidden", message)


def not_found(message: Sentence) -> ServiceError:
    return ServiceError("not_found", message)


def no_such_player() -> ServiceError:
    return not_found(say("There is no such player."))


def unauthenticated(message: Sentence = _NO_TOKEN) -> ServiceError:
    return ServiceError("unauthenticated", message)
