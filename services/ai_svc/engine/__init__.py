"""What all engines share: their interface, their budget of time, and the reading of a line."""

from ai_svc.engine.interface import (
    POINT_IN_CHANCE,
    Appraisal,
    BadPosition,
    Engine,
    SeenPosition,
    Study,
)

__all__ = ["POINT_IN_CHANCE", "Appraisal", "BadPosition", "Engine", "SeenPosition", "Study"]
