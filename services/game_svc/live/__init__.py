"""Internal. Live updates."""
