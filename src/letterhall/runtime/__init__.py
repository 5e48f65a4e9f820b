"""Internal. What every process needs: settings, logs, metrics, gRPC servers and channels.

Import the module you need. Nothing is gathered here, so that a process loads only what it uses.
"""
