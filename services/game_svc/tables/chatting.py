"""Chat at a table."""

from game_svc.model import chat, text
from game_svc.model.clock import Clock
from game_svc.model.errors import forbidden
from game_svc.model.player import Player
from game_svc.model.requests import Request
from game_svc.model.table import Table
from game_svc.support import limits
from game_svc.tables.edits import TableEdits
from letterhall.sentences import say


class Chatting:
    def __init__(self, edits: TableEdits, limiter: limits.Limiter, clock: Clock) -> None:
        self._edits = edits
        self._limiter = limiter
        self._clock = clock

    async def send(self, game_id: str, player: Player, said: str, request_id: str | None) -> Table:
        said, is_charged = text.chat(said), False

        def add_line(table: Table) -> Table:
            # A repeat of a stored line never comes this far, and one that is tried again pays once.
            nonlocal is_charged
            if not is_charged:
                self._limiter.take((limits.CHAT, player.id))
                is_charged = True
            return chat.add_line(_seated(table, player), player, said, self._clock())

        request = Request.if_given(player.id, request_id, "chat", game_id, said)
        return await self._edits.rearrange(game_id, player, add_line, request)

    async def mark_read(self, game_id: str, player: Player, line_id: int) -> Table:
        """It needs no limit: it is stored at most once for each line."""
        return await self._edits.rearrange(
            game_id, player, lambda t: chat.mark_read(_seated(t, player), player.id, line_id)
        )


def _seated(table: Table, player: Player) -> Table:
    if table.seat_of(player.id) is None:
        raise forbidden(say("Only the players at this table can chat."))
    return table
