import socket
import subprocess
import sys
from importlib import metadata

import pytest

from letterhall_cli.main import COMMANDS
from tests.support.processes import letterhall


def test_help_lists_every_command_without_loading_any():
    command = [sys.executable, "-X", "importtime", "-m", "letterhall", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert all(summary in result.stdout for summary in COMMANDS.values())
    assert "grpc" not in result.stderr
    assert "_svc" not in result.stderr


def test_version():
    assert metadata.version("letterhall") in letterhall("--version").stdout


def error_of(*arguments, **settings):
    result = letterhall(*arguments, **{"log_level": "warning"} | settings)
    assert result.returncode != 0
    (line,) = result.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("dance", "No such command 'dance'"),
        ("run chess", "No such command 'chess'"),
        ("serve --port 99999", "99999 is not in the range"),
        ("serve --port 9001 --metrics-port 9000", "Port 9001 is asked for twice"),
        ("serve --data-dir /dev/null/hall", "/dev/null/hall: Not a directory"),
        ("serve --data-dir /dev/null", "/dev/null: it is a file"),
        ("serve --service-token é", "printable ASCII"),
        ("run ai --lexicon-address lexicon", "is not HOST:PORT"),
        ("serve --port 0 --words club=absent.txt", "absent.txt"),
        ("serve --port 0 --database-url mysql://localhost/hall", "is postgresql://"),
    ],
)
def test_a_mistake_is_one_line(arguments, complaint, tmp_path):
    assert complaint in error_of(*arguments.split(), data_dir=tmp_path)


@pytest.mark.parametrize(
    "arguments",
    ["serve --port", "serve --lexicon-port", "run web --port", "run lexicon --metrics-port"],
)
def test_a_busy_port_is_named(arguments, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        line = error_of(*arguments.split(), port, port=0, data_dir=tmp_path)
    assert line == f"Error: Port {port} on 127.0.0.1 is in use. Choose another."
