"""A short game record for tests that open one."""

# Line 4 scores 30, and its player wrote 31. No other test's live game has this board.
SLIPPED_RECORD = """\
#player1 Ann Ann Lee
#player2 Bo Bo <b>Ek</b>
>Ann: BEJKOUX 8D JUKEBOX +120 120
>Bo: DEGNORS 8D .......ES +31 31
>Ann: EEIMRUV -UV +0 120
"""
