"""Internal. Live updates: many WebSockets fed from one stream to the game service."""
