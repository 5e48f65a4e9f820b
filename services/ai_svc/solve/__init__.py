"""The door for JSON Lines, `letterhall solve`, and its rule files."""
