import re
from pathlib import Path

from letterhall import rules
from letterhall.rules import crossword, letterpress

PAGE = (Path(__file__).parents[2] / "docs" / "rules-library.md").read_text()


def test_the_example_runs():
    (example,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    names = {}
    exec(example, names)
    assert names["game"].scores == (0, 0)


def test_every_export_is_listed():
    exported = {*rules.__all__, *crossword.__all__, *letterpress.__all__}
    assert exported <= set(re.findall(r"`(\w+)`", PAGE))
