"""Outside test data, read in place from a folder beside the checkout."""

import json
import os
from pathlib import Path

import pytest

CASES = Path(os.environ.get("LETTERHALL_CASES", Path(__file__).parents[3] / "shared" / "cases"))
ABSENT = "the outside test data is absent"


def case_path(name):
    """The path of a case file. Skips the calling test where it is absent."""
    path = CASES / name
    if not path.exists():
        pytest.skip(f"{ABSENT}: {path}")
    return path


def case_lines(name):
    return [json.loads(line) for line in case_path(name).read_text().splitlines()]
