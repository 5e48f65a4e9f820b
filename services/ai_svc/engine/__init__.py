"""What all engines share: their interface, their budget of time, and the reading of a line."""

from ai_svc.engine.interface import Appraisal, BadPosition, Engine, SeenPosition

__all__ = ["Appraisal", "BadPosition", "Engine", "SeenPosition"]
