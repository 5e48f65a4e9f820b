"""Internal. What can be done with a finished game: review, practice and export."""
