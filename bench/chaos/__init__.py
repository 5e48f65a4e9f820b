"""Internal. Plays games through faults, logs every reply, and holds the hall to that log."""
