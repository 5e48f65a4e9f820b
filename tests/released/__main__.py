"""Run the last release's tests of the public interface, unchanged, against today's code."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.released.selection import FOLDERS, REVISION
from tests.support.cases import CASES
from tests.support.releases import export


def main():
    with tempfile.TemporaryDirectory(prefix="letterhall-released-") as name:
        # Not its source, so that every import and command finds today's.
        export(REVISION, Path(name), "tests", "docs", "examples", "pyproject.toml")
        shutil.copy(Path(__file__).with_name("selection.py"), Path(name, "conftest.py"))
        command = [sys.executable, "-m", "pytest", "-m", "not heavy"]
        command += ["-o", f"testpaths={' '.join(FOLDERS)}", *sys.argv[1:]]
        env = {"LETTERHALL_CASES": str(CASES)} | dict(os.environ)
        return subprocess.run(command, cwd=name, env=env).returncode


if __name__ == "__main__":
    sys.exit(main())
