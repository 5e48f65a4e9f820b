"""Letterhall: word games to play online. `letterhall.rules` and `letterhall.v1` are public."""
