"""Internal. Holds many live games, and measures what a move costs and how long it takes."""
