"""Internal. Notices for players who are away: what is worth one, and the channels that carry it."""
