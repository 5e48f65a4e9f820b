"""Generate the stubs in src/letterhall/v1 from protos/, or check that they are current."""

import argparse
import os
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGE = Path("letterhall", "v1")
PROTOS = ROOT / "protos"
STUBS = ROOT / "src" / PACKAGE


def generate(names: list[str]) -> dict[str, bytes]:
    """The text of each stub of the named contracts, by file name."""
    # protoc finds the mypy plug-ins on PATH.
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")])
    with tempfile.TemporaryDirectory() as folder:
        command = [
            *(sys.executable, "-m", "grpc_tools.protoc", f"--proto_path={PROTOS}"),
            *(f"--{kind}_out={folder}" for kind in ("python", "grpc_python")),
            *(f"--{kind}_out=quiet:{folder}" for kind in ("mypy", "mypy_grpc")),
            *(str(PROTOS / PACKAGE / f"{name}.proto") for name in names),
        ]
        if subprocess.run(command, env=os.environ | {"PATH": path}).returncode:
            sys.exit("protoc refused the contracts.")
        return {stub.name: stub.read_bytes() for stub in (Path(folder) / PACKAGE).iterdir()}


def main() -> None:
    every_name = sorted(proto.stem for proto in (PROTOS / PACKAGE).glob("*.proto"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="contracts to generate (default: all)")
    parser.add_argument("--check", action="store_true", help="write nothing; fail if stale")
    arguments = parser.parse_args()

    fresh = generate(arguments.names or every_name)
    patterns = [f"{name}_pb2*" for name in arguments.names] or ["*_pb2*"]
    stored = {stub.name: stub.read_bytes() for pattern in patterns for stub in STUBS.glob(pattern)}
    stale = sorted(name for name in fresh | stored if fresh.get(name) != stored.get(name))

    if arguments.check and stale:
        sys.exit(f"Stale stubs: {', '.join(stale)}. Run `make protos`.")
    for name in stale:
        if name in fresh:
            (STUBS / name).write_bytes(fresh[name])
        else:
            (STUBS / name).unlink()


if __name__ == "__main__":
    main()
