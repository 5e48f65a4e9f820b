"""The refusals that the service makes itself. The rules have their own."""

from letterhall.runtime.errors import ServiceError


def bad_request(message: str) -> ServiceError:
    return ServiceError("bad_request", message)


def forbidden(message: str) -> ServiceError:
    return ServiceError("forbidden", message)


def not_found(message: str) -> ServiceError:
    return ServiceError("not_found", message)


def unauthenticated(message: str = "Sign in, or play as a guest, first.") -> ServiceError:
    return ServiceError("unauthenticated", message)
