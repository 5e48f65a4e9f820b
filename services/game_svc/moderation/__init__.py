"""Reports, and what administrators do about people, chat and games."""
