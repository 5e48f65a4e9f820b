"""Internal. Seeded, paired matches between computer players."""
