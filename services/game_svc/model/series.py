"""A repeating event: one plan, held again at the same time of day."""

import base64
import hashlib
from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from game_svc.model.clock import DAY, SECOND
from game_svc.model.player import Player
from game_svc.model.tournament import Plan


@dataclass(frozen=True, slots=True)
class Series:
    id: str
    plan: Plan
    director: Player
    # The level of each computer that takes part.
    computers: tuple[str, ...]
    first_at_ms: int
    every_days: int
    time_zone: str
    # When each season began. An event belongs to the one in which it starts.
    season_starts: tuple[int, ...] = (0,)
    stopped: bool = False
    director_is_gone: bool = False

    @property
    def first_local(self) -> datetime:
        return datetime.fromtimestamp(self.first_at_ms / SECOND, ZoneInfo(self.time_zone))

    def start_of(self, number: int) -> int:
        """Events count from 0. Each keeps to the clock on the wall, through summer time."""
        if not number:
            return self.first_at_ms
        local = self.first_local + timedelta(days=number * self.every_days)
        return round(local.timestamp() * SECOND)

    def next_after(self, now: int) -> int:
        """The number of the first event that is still to start."""
        number = max(0, (now - self.first_at_ms) // (self.every_days * DAY) - 1)
        while self.start_of(number) <= now:
            number += 1
        return number

    def event_id(self, number: int) -> str:
        """Every replica arrives at the same one, so no event can be made twice."""
        digest = hashlib.blake2b(f"{self.id} {number}".encode(), digest_size=15).digest()
        return base64.b32encode(digest).decode().lower()[:20]

    def span_of(self, season: int) -> tuple[int, int | None]:
        """Seasons count from 1. The latest has no end."""
        bounds = (*self.season_starts, None)
        return self.season_starts[season - 1], bounds[season]
