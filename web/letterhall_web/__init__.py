"""Internal. The web front end: pages, JSON API and live socket."""
