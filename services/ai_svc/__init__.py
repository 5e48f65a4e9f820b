"""Internal. The AI service: computer players, hints and review."""
