"""A short game record and an endgame, for tests of the analysis board."""

from letterhall.rules import CLASSIC
from letterhall.rules.crossword import EMPTY_BOARD

# Line 4 scores 30, and its player wrote 31. No other test's live game has this board.
SLIPPED_RECORD = """\
#player1 Ann Ann Lee
#player2 Bo Bo <b>Ek</b>
>Ann: BEJKOUX 8D JUKEBOX +120 120
>Bo: DEGNORS 8D .......ES +31 31
>Ann: EEIMRUV -UV +0 120
"""


def endgame_board():
    """Classic, with only S, O, Q and V still held. All but AT lies out of the way at the top."""
    tiles = "".join(tile * count for tile, count in CLASSIC.tiles.items())
    for tile in "ATSOQV":
        tiles = tiles.replace(tile, "", 1)
    rows = tiles.replace("?", "z").ljust(105, ".")
    board = [*(rows[at : at + 15] for at in range(0, 105, 15)), *EMPTY_BOARD[7:]]
    board[9] = ".......AT......"
    return board
