"""`letterhall serve` in the foreground of a real terminal."""

import fcntl
import os
import pty
import select
import subprocess
import termios

import psutil
import pytest

from letterhall_cli.serve import SERVICES
from tests.support.processes import LETTERHALL, environment, free_port
from tests.support.waiting import wait_until

CTRL_C = b"\x03"


@pytest.fixture
def terminal():
    """Both ends of one that suspends a background job for writing to it, as `stty tostop` does."""
    keyboard, device = pty.openpty()
    modes = termios.tcgetattr(device)
    modes[3] |= termios.TOSTOP
    termios.tcsetattr(device, termios.TCSANOW, modes)
    yield keyboard, device
    os.close(keyboard)
    os.close(device)


def test_services_share_its_session_log_to_it_and_stop_at_ctrl_c(terminal, tmp_path):
    keyboard, device = terminal
    screen = bytearray()

    def read_screen():
        while select.select([keyboard], [], [], 0)[0]:
            screen.extend(os.read(keyboard, 65536))
        return screen

    serve = psutil.Popen(
        [*LETTERHALL, "serve", "--log-level=info", "--log-format=json"],
        env=environment(port=free_port(), data_dir=tmp_path),
        stdin=device,
        stdout=device,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY),
    )
    try:
        wait_until(lambda: b"Ctrl-C stops" in read_screen(), "the hall")
        assert all(f'"service":"{name}"'.encode() in screen for name in SERVICES)
        # Linux weighs priorities only within a session.
        services = serve.children()
        assert {os.getsid(service.pid) for service in services} == {serve.pid}
        assert [s.cmdline()[5] for s in services if s.nice() > serve.nice()] == ["ai"]

        os.write(keyboard, CTRL_C)
        wait_until(lambda: read_screen() and serve.poll() is not None, "its exit")
        assert serve.returncode == 0
        assert not any(service.is_running() for service in services)
    finally:
        if serve.poll() is None:
            for process in (*serve.children(recursive=True), serve):
                process.kill()
            serve.wait()
