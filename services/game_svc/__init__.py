"""Internal. The game service: players, tables, turns, clocks, ratings and storage."""
