"""Internal. Plumbing that any layer may use: rate limits, metrics, loops and threads."""
