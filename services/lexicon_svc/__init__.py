"""Internal. The lexicon service: word lists, frequency and definitions."""
