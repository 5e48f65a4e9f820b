"""Bans and silences, and what a player is told of an administrator's act."""

from datetime import UTC, datetime
from enum import StrEnum
from typing import NamedTuple

from game_svc.model import text
from game_svc.model.clock import DAY, MINUTE, SECOND
from game_svc.model.errors import bad_request
from letterhall.runtime.errors import ServiceError
from letterhall.sentences import Sentence, isolated, say

BAN_JOB, BAN_END_JOB = "ban", "ban_end"
MIN_SANCTION_MS, MAX_SANCTION_MS = 1 * MINUTE, 3653 * DAY
# For the log, from the site and the command line alike.
BANNED_FOR_GOOD, BAN_LIFTED = say("Banned a player for good."), say("Lifted a ban.")


class NoteKind(StrEnum):
    """Stored, and shown by the API: add kinds, but never rename one."""

    BANNED = "banned"
    SILENCED = "silenced"
    SILENCE_LIFTED = "silence_lifted"
    RENAMED = "renamed"
    PROMOTED = "promoted"
    DEMOTED = "demoted"
    LINE_DELETED = "line_deleted"
    REPORT_RESOLVED = "report_resolved"


class Note(NamedTuple):
    """A player holds the latest of each kind."""

    kind: NoteKind
    # The reason given, or the name that they had.
    detail: str = ""
    until_ms: int | None = None


class Sanction(NamedTuple):
    # None is for good.
    until_ms: int | None = None
    reason: str = ""

    @classmethod
    def lasting(cls, seconds: int | None, reason: str, now: int) -> "Sanction":
        if seconds is not None and not MIN_SANCTION_MS <= seconds * SECOND <= MAX_SANCTION_MS:
            raise bad_request(say("`seconds` must be from a minute to ten years, or left out."))
        until_ms = None if seconds is None else now + seconds * SECOND
        return cls(until_ms, text.reason(reason) if reason.strip() else "")

    def as_ban(self, code: str) -> ServiceError:
        """The refusal for the banned player themselves."""
        if self.until_ms is None:
            message = say("You are banned from this hall for good.")
        else:
            message = say("You are banned from this hall until {time}.", time=utc(self.until_ms))
        return ServiceError(code, self._with_reason(message), banned=True)

    def _with_reason(self, message: Sentence) -> Sentence:
        if not self.reason:
            return message
        return say("{what} The reason given: {reason}", what=message, reason=isolated(self.reason))


def utc(at_ms: int) -> str:
    """For a refusal, whose reader's time zone is not known. It is rounded up to a minute."""
    return f"{datetime.fromtimestamp((at_ms + MINUTE - 1) // SECOND, UTC):%Y-%m-%d %H:%M} UTC"
