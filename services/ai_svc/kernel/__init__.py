"""Internal. The compiled hot loops of the AI."""
