"""Internal. GCG, the format in which Quackle, Woogles and tournaments record crossword games.

John Chew's description is at https://www.poslfit.com/scrabble/gcg/.
"""

from letterhall.gcg.notation import move_text
from letterhall.gcg.reader import read_gcg
from letterhall.gcg.record import GcgError, Player, Record, Turn
from letterhall.gcg.writer import write_gcg

__all__ = ["GcgError", "Player", "Record", "Turn", "move_text", "read_gcg", "write_gcg"]
