import os

# Tests fork only to run a command, and gRPC would try to pause its threads each time.
os.environ["GRPC_ENABLE_FORK_SUPPORT"] = "0"
