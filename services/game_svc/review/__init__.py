"""Internal. What can be done with a finished game: review and export."""
