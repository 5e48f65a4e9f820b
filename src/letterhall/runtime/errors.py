"""The two errors that every service shares."""

from collections.abc import Mapping
from typing import Any, Protocol

from letterhall.sentences import Sentence


class StartupError(Exception):
    """A process cannot start as configured. The message is one line for the operator."""


class Refused(Protocol):
    """An exception that says why in terms a caller can use, as the rules' refusals do."""

    @property
    def code(self) -> str: ...
    @property
    def message(self) -> str: ...
    @property
    def details(self) -> Mapping[str, Any]: ...


class ServiceError(Exception):
    """A refusal that crosses gRPC whole: raise it in a servicer, catch it round a stub's call.

    `code` is stable, as in the HTTP API, and `message` is fit to show a player. `details` are small
    JSON values, such as `words`, or `retry_after` in seconds.
    """

    def __init__(self, code: str, message: str, **details: Any) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.details = details


def unavailable(message: Sentence, retry_after: int = 1) -> ServiceError:
    return ServiceError("unavailable", message, retry_after=retry_after)
