"""`python -m letterhall` is the `letterhall` command, found by name since it lies above us."""

import runpy

runpy.run_module("letterhall_cli", run_name="__main__")
