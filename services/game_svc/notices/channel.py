"""What a way of reaching players, such as push or mail, is given and must do."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from sqlalchemy import Connection

from game_svc.model.notices import NoticeKind, Occasion


@dataclass(frozen=True, slots=True)
class PlayerNotice:
    """Finished text in the player's language. It holds nothing that a rack could be told from."""

    occasion: Occasion
    title: str
    body: str
    language: str
    # When the player runs out of time, if that is what the notice is about.
    deadline_at_ms: int | None = None

    @property
    def path(self) -> str:
        if self.occasion.kind is NoticeKind.REPORT:
            return "/admin/reports"
        return f"/games/{self.occasion.game_id}"


class Later(NamedTuple):
    """The notice may still be sent, but not before this time."""

    at_ms: int


class NoticeChannel(Protocol):
    # Its key among a player's choices.
    name: str

    def reaches(self, connection: Connection, player_id: str) -> bool:
        """One cheap query, since most players can be reached by no channel."""

    async def take(self, notice: PlayerNotice) -> None:
        """Queue a job of the channel's own, and wait for no other server.

        It may be given a notice twice. On sending, it asks `Judge.verdict` again.
        """
