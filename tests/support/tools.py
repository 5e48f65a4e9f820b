"""Outside programs that some tests need."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def require_program(name):
    """The program's path, from `.tools/bin` or PATH. Skips the calling test where it is absent."""
    path = os.pathsep.join([str(ROOT / ".tools" / "bin"), os.environ["PATH"], "/usr/sbin"])
    return shutil.which(name, path=path) or pytest.skip(f"{name} is not installed")
