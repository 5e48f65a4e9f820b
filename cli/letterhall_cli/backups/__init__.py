"""Backups of a whole hall. They are here because they span the services' data and settings."""
