"""Internal. What stands between the network and Flask: gunicorn, limits and probes."""
