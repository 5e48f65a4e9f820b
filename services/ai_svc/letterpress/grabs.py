"""The words that change the lead most at once."""

from collections.abc import Iterable
from contextlib import suppress

from ai_svc.kernel._letterpress import Turn
from ai_svc.letterpress.position import Position
from letterhall.rules import Refusal, Square, Word
from letterhall.rules.letterpress import LetterpressPosition
from letterhall.rules.letterpress.rules import NEUTRAL
from letterhall.rules.letterpress.shapes import cells_of


def greediest(
    turn: Turn, position: Position, count: int, length: int, offensive: Iterable[str]
) -> list[Word]:
    """Each word once, on its best tiles. The kernel leaves out the `offensive` ones."""
    choices, found = [word for word in turn.choices() if len(word) == length], list[str]()
    while choices and len(found) < count:
        turn.restrict_to(choices)
        if not (play := turn.greedy()) or not play.word:
            break
        found.append(play.word)
        choices.remove(play.word)
    referee = position.tiles
    worth = {cell: _worth(referee, cell, position.order) for cell in cells_of(position.board)}
    tiles: dict[str, list[Square]] = {}
    for cell in sorted(worth, key=lambda cell: -worth[cell]):
        tiles.setdefault(position.board[cell.row][cell.column], []).append(cell)
    moves, letters = [], "".join(tiles)
    found += sorted(word for word in offensive if len(word) == length and not word.strip(letters))
    for word in found:
        with suppress(IndexError, Refusal):  # It needs more tiles, or has been ruled out.
            move = Word(tuple(tiles[each][word[:at].count(each)] for at, each in enumerate(word)))
            referee.judge(position.order[0], move, position.order)
            moves.append(move)
    return sorted(moves, key=lambda move: -sum(worth[cell] for cell in move.cells))[:count]


def _worth(referee: LetterpressPosition, cell: Square, order: tuple[int, ...]) -> int:
    owner = referee.owners[cell.row][cell.column]
    if owner == str(order[0]) or referee.is_blocked(cell, order):
        return 0
    return 1 if owner == NEUTRAL else 2
