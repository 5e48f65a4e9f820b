"""Internal. Plain values: tables, seats, players and ratings. Nothing here does I/O."""
