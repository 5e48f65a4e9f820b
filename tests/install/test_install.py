"""The ways a newcomer gets the hall. Each builds it afresh, in an empty environment, and plays."""

import os
import re
import subprocess
import sys

import pytest

from tests.support.games import play_the_computer
from tests.support.processes import Hall, fetch
from tests.support.tools import ROOT, require_program


def run(*command):
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert result.returncode == 0, result.stdout


def check_it_plays(environment, folder):
    with Hall(folder, command=[environment / "bin" / "letterhall"]) as hall:
        page = fetch(hall.url)
        assert "Letterhall" in page
        assets = re.findall(r'(?:src|href)="(/static/[^"]+)"', page)
        assert assets
        assert [asset for asset in assets if fetch(hall.url + asset) is None] == []
        view = play_the_computer(hall.url, turns=4)
    assert any(seat["level"] and seat["score"] for seat in view["seats"])


@pytest.mark.heavy
@pytest.mark.timeout(900)
def test_from_a_wheel_built_from_the_source_distribution(tmp_path):
    uv, environment = require_program("uv"), tmp_path / "environment"
    run(uv, "build", "--python", sys.executable, "--out-dir", tmp_path, ROOT)
    run(uv, "venv", "--python", sys.executable, environment)
    run(uv, "pip", "install", "--python", environment, *tmp_path.glob("*.whl"))
    check_it_plays(environment, tmp_path)


@pytest.mark.heavy
@pytest.mark.timeout(900)
def test_from_a_git_url_with_pip(tmp_path):
    environment = tmp_path / "environment"
    run(sys.executable, "-m", "venv", environment)
    run(environment / "bin" / "pip", "install", f"git+{ROOT.as_uri()}")
    check_it_plays(environment, tmp_path)


@pytest.mark.parametrize(
    ("lack", "advice"),
    [("CXX=no-compiler", "Install a C++17 compiler"), ("PYTHON=false", "Install Python 3.11")],
)
def test_make_names_what_is_missing_in_one_line(lack, advice):
    command = [require_program("make"), "--dry-run", "run", f"PYTHON={sys.executable}", lack]
    env = {"PATH": os.environ["PATH"]}
    result = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert result.returncode != 0
    (line,) = result.stderr.splitlines()
    assert advice in line
