"""Internal. What stands between the network and Flask: gunicorn, limits, probes and metrics."""
