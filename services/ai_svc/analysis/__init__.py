"""Judgements that any engine can serve: hints, reviews and challenges."""
