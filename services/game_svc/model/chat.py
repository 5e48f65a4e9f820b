"""Which of a table's chat each player sees, and how far they have read."""

from dataclasses import replace

from game_svc.model.player import Player
from game_svc.model.table import CHAT_LINES, ChatLine, Table


def lines_for(table: Table, player_id: str, muted: frozenset[str]) -> list[ChatLine]:
    hidden_to = table.chat_hidden_to.get(player_id, 0)
    return [line for line in table.chat if line.version > hidden_to and line.player.id not in muted]


def read_to(table: Table, player_id: str) -> int:
    return table.chat_read_to.get(player_id, _last_id(table))


def count_unread(table: Table, player_id: str, muted: frozenset[str]) -> int:
    last_read = read_to(table, player_id)
    return sum(line.version > last_read for line in lines_for(table, player_id, muted))


def add_line(table: Table, speaker: Player, text: str, now: int) -> Table:
    """Whoever speaks has read what came before."""
    listeners = (s.person.id for s in table.seats if s.person and s.person.id != speaker.id)
    line = ChatLine(table.version + 1, speaker, text, now)
    return replace(
        table,
        chat=(*table.chat, line)[-CHAT_LINES:],
        chat_read_to={listener: read_to(table, listener) for listener in listeners},
    )


def mark_read(table: Table, player_id: str, line_id: int) -> Table:
    line_id = min(line_id, _last_id(table))
    if line_id <= read_to(table, player_id):
        return table
    marks = {**table.chat_read_to, player_id: line_id}
    if line_id == _last_id(table):
        del marks[player_id]
    return replace(table, chat_read_to=marks)


def hide_earlier(table: Table, newcomer_id: str) -> Table:
    """What was said before a player sat down was not said to them."""
    if not table.chat:
        return table
    seated = table.player_ids
    hidden_to = {player: to for player, to in table.chat_hidden_to.items() if player in seated}
    return replace(table, chat_hidden_to=hidden_to | {newcomer_id: _last_id(table)})


def _last_id(table: Table) -> int:
    return table.chat[-1].version if table.chat else 0
