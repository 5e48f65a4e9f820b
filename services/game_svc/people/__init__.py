"""Internal. Profiles, records, and the people whom a player knows."""
