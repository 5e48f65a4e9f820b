"""Internal. The computer player of Letterio, Literati and any other crossword rule set."""

from ai_svc.crossword.engine import CrosswordEngine
from ai_svc.crossword.position import Position

__all__ = ["CrosswordEngine", "Position"]
