"""Internal. The database: its schema, and every query. A query is a function of a connection."""
