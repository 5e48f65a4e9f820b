"""Who is playing, and who is calling."""

import hashlib
import secrets
from dataclasses import dataclass, field

from letterhall.v1 import players_pb2

# The end of a silence that has none: the last moment of the year 9999.
FOR_GOOD = 253_402_300_799_999


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    name: str
    registered: bool = False
    bot: bool = False
    # A remembered table holds these as they once were. Judge by a session's player.
    admin: bool = field(default=False, compare=False)
    banned: bool = field(default=False, compare=False)
    silenced_until_ms: int | None = field(default=None, compare=False)

    def is_silenced(self, now: int) -> bool:
        return self.silenced_until_ms is not None and now < self.silenced_until_ms

    def to_message(self) -> players_pb2.Player:
        return players_pb2.Player(
            id=self.id, name=self.name, registered=self.registered, bot=self.bot
        )


@dataclass(frozen=True, slots=True)
class Session:
    """A player, as known by one token."""

    token_hash: str
    player: Player
    # The players whose chat this one does not want to see.
    muted: frozenset[str] = frozenset()
    is_api_token: bool = False
    purge_at_ms: int | None = None


@dataclass(frozen=True, slots=True)
class Caller:
    """What a call says of its sender, not yet checked."""

    token_hash: str | None
    network: str = ""
    # A random value that their browser keeps, whoever is signed in.
    browser: str = ""


def new_token() -> str:
    return f"lh_{secrets.token_urlsafe(32)}"


def hash_token(token: str) -> str:
    """Only this is stored, so a copy of the database signs nobody in."""
    return hashlib.sha256(token.encode()).hexdigest()
