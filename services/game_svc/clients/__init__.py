"""Internal. What this service asks of the lexicon and the AI."""
