"""Internal. The computer's Letterpress."""

from ai_svc.letterpress.engine import LetterpressEngine
from ai_svc.letterpress.position import Position

__all__ = ["LetterpressEngine", "Position"]
