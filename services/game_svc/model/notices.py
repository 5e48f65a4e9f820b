"""What a notice is about, and which notices a player wants."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from enum import StrEnum
from typing import NamedTuple
from zoneinfo import ZoneInfo

from game_svc.model.clock import SECOND
from game_svc.model.job import Job

NOTICE_JOB = "notice"
PUSH, MAIL = "push", "mail"


class NoticeKind(StrEnum):
    """Stored, and shown by the API: add kinds, but never rename one."""

    TURN = "turn"
    INVITATION = "invitation"  # Or the offer of a rematch.
    CHAT = "chat"
    END = "end"
    WARNING = "warning"
    REPORT = "report"  # For administrators. It is about no game.


CHOSEN_KINDS = tuple(kind for kind in NoticeKind if kind is not NoticeKind.REPORT)
DEFAULT_KINDS = {
    PUSH: frozenset(CHOSEN_KINDS),
    MAIL: frozenset({NoticeKind.TURN, NoticeKind.INVITATION, NoticeKind.WARNING}),
}


class Occasion(NamedTuple):
    """A reason to tell one player about one game. It holds no words: those are found on sending."""

    game_id: str
    player_id: str
    kind: NoticeKind

    @property
    def key(self) -> str:
        """It begins with the game, so a commit that holds the game is alone in writing its jobs."""
        return " ".join(self)

    @staticmethod
    def from_key(key: str) -> "Occasion":
        game_id, player_id, kind = key.split(" ")
        return Occasion(game_id, player_id, NoticeKind(kind))

    @staticmethod
    def of_reports(administrator_id: str) -> "Occasion":
        return Occasion("reports", administrator_id, NoticeKind.REPORT)

    def job(self, due_at_ms: int) -> Job:
        return Job(NOTICE_JOB, self.key, due_at_ms)


class QuietHours(NamedTuple):
    """By the player's own wall clock. They may run over midnight."""

    start: time
    end: time
    time_zone: str

    def around(self, at_ms: int) -> tuple[int, int] | None:
        """When the quiet that holds this moment begins and ends, if one does."""
        zone = ZoneInfo(self.time_zone)
        today = datetime.fromtimestamp(at_ms // SECOND, zone).date()
        for first_day in (today, today - timedelta(1)):
            last_day = first_day + timedelta(self.end < self.start)
            begins = round(datetime.combine(first_day, self.start, zone).timestamp()) * SECOND
            ends = round(datetime.combine(last_day, self.end, zone).timestamp()) * SECOND
            if begins <= at_ms < ends:
                return begins, ends
        return None


@dataclass(frozen=True, slots=True)
class NoticeChoices:
    # By channel.
    kinds: Mapping[str, frozenset[NoticeKind]] = field(default_factory=lambda: DEFAULT_KINDS)
    quiet_hours: QuietHours | None = None
    # The tag of the language in which they last used the site's notices.
    language: str = "en"

    def wants(self, channel: str, kind: NoticeKind) -> bool:
        """Reports come by each channel that brings anything."""
        return kind in self.kinds[channel] if kind in CHOSEN_KINDS else bool(self.kinds[channel])

    def quiet_around(self, at_ms: int) -> tuple[int, int] | None:
        return self.quiet_hours.around(at_ms) if self.quiet_hours else None
