"""The parts of `tools/generate_openapi.py`."""
