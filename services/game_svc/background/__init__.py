"""Internal. Work that nobody asks for: deadlines, computer turns and tidying."""
