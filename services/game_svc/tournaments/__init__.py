"""Events of several rounds, whose games are ordinary tables for two."""
