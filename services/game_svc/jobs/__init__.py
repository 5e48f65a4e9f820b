"""Internal. The one queue of due work: its kinds, and the runner that each replica has."""
