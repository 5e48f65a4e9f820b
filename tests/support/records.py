"""A short game record for tests that open one."""

# Line 4 scores 6, and its player wrote 7.
SLIPPED_RECORD = """\
#player1 Ann Ann Lee
#player2 Bo Bo <b>Ek</b>
>Ann: ACEIRTV 8H CAT +10 10
>Bo: DEGNORS 8H ...S +7 7
>Ann: EEIMRUV -UV +0 10
"""
