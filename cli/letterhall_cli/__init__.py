"""Internal. The `letterhall` command: the only code that may import more than one service."""
