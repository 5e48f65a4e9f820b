"""The check that `make lint` runs against the oldest browsers."""

import subprocess

import pytest

from tests.support.tools import ROOT, require_program

SAMPLES = {
    "a.css": "a { color: color-mix(in srgb, var(--a), red) } :popover-open { top: 1lh }",
    "b.js": "Object.groupBy([], /(?<=a)b/); menu.showPopover(); el('p', { popover: true });",
    "c.html": '<dialog closedby="any"></dialog>',
    "lowered.css": "a { color: light-dark(red, blue); & b { user-select: none } }",
}


def test_it_names_what_they_lack_and_passes_what_is_rewritten_for_them(tmp_path):
    if not (ROOT / "node_modules" / "@mdn").exists():
        pytest.skip("the compatibility data is not installed: run `npm ci`")
    for name, source in SAMPLES.items():
        (tmp_path / name).write_text(source)
    command = [require_program("node"), "tools/check_browsers.mjs", *tmp_path.iterdir()]
    check = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert check.returncode == 1
    assert {line.partition(" lacks ")[2] for line in check.stderr.splitlines()} == {
        *("color-mix()", ":popover-open", "the unit lh"),
        *(".groupBy", "lookbehind", ".showPopover", "popover", "closedby"),
    }
