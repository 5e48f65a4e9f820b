"""The analysis board: positions from finished games, from records and set up by hand."""
