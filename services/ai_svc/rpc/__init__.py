"""The door for gRPC: the servicer, its word lists, and how it shares the processor."""
