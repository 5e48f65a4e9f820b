import json
import subprocess
import sys
import textwrap

import pytest

from letterhall.runtime import logs


def lines_logged(code, settings=""):
    """Logs are set up once in a process, so this takes a new one."""
    program = f"""
import logging
from letterhall.runtime.logs import configure, log, request
from letterhall.runtime.settings import ProcessSettings
configure("game", ProcessSettings({settings}))
{textwrap.dedent(code)}"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, ""), result.stderr
    return result.stderr.splitlines()


def test_each_event_is_one_line_of_json():
    code = r"""
        log.debug("too fine")
        with request("move-1"):
            log.info("chat", text="two\nlines \ud800", number=2**70)
        try:
            1 / 0
        except ZeroDivisionError:
            logging.getLogger("library").exception("100%% %s", "broken")
    """
    ours, theirs = map(json.loads, lines_logged(code))
    assert ours.pop("timestamp").endswith("Z")
    assert ours == {
        "event": "chat",
        "level": "info",
        "service": "game",
        "request_id": "move-1",
        "text": "two\nlines \\ud800",
        "number": str(2**70),
    }
    assert (theirs["event"], theirs["logger"]) == ("100% broken", "library")
    assert "ZeroDivisionError" in theirs["exception"]
    assert "request_id" not in theirs


def test_text_logs_cannot_be_forged_by_a_value():
    (line,) = lines_logged(r'log.info("chat", text="a\nb\x1b[2J")', 'log_format="text"')
    assert "\x1b" not in line


def test_a_log_that_cannot_be_written_fails_nothing():
    code = """
        import os
        os.close(2)
        log.info("lost")
        os._exit(0)
    """
    assert lines_logged(code) == []


@pytest.mark.parametrize("given", [None, "", "a b", "é", "line\n", "x" * 65])
def test_an_unfit_request_id_is_replaced(given):
    with logs.request(given) as chosen:
        assert logs.request_id.get() == chosen != given
        assert logs.is_request_id(chosen)
    assert logs.request_id.get() is None
