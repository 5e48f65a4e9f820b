"""A player's mail address, and the links that mail carries."""

import hashlib
from dataclasses import dataclass, field
from enum import StrEnum

from game_svc.model.clock import DAY, HOUR
from game_svc.model.player import Player


class Purpose(StrEnum):
    """What a link does."""

    CONFIRM = "confirm"
    RESET = "reset"
    UNSUBSCRIBE = "unsubscribe"


LINK_LIFETIME_MS = {Purpose.CONFIRM: DAY, Purpose.RESET: HOUR, Purpose.UNSUBSCRIBE: 90 * DAY}


@dataclass(frozen=True, slots=True)
class Mailbox:
    player: Player
    address: str
    confirmed: bool
    banned: bool
    password_hash: str = field(repr=False)
    # When the latest reminders were sent, oldest first.
    reminded_at_ms: tuple[int, ...]
    # Until then a replica may be sending one.
    leased_until_ms: int

    def allows(self, purpose: Purpose) -> bool:
        return not self.banned and self.confirmed != (purpose is Purpose.CONFIRM)

    def seal(self, purpose: Purpose) -> str:
        """A link works only while this stays the same, whichever code changes the password."""
        password = "" if purpose is Purpose.UNSUBSCRIBE else self.password_hash
        return hashlib.sha256(f"{self.address} {password}".encode()).hexdigest()
