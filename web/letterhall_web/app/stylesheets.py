"""Rewrites a stylesheet for the oldest browsers that the site supports.

They lack nesting, `light-dark()`, media ranges and some unprefixed properties.
"""

import json
from pathlib import Path

import lightningcss

_OLDEST = json.loads(Path(__file__).with_name("oldest_browsers.json").read_text())
# That file names browsers as MDN does, and Browserslist differs in one.
_TARGETS = [f"{name.replace('safari_ios', 'ios_saf')} >= {age}" for name, age in _OLDEST.items()]


def lowered(source: str, name: str) -> str:
    return lightningcss.process_stylesheet(source, filename=name, browsers_list=_TARGETS)
