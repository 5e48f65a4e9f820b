"""docs/api.md says what the hall does."""

import re
from pathlib import Path

from game_svc.support import limits
from tests.support.api import DOCUMENTED, OPENAPI

MANUAL = (Path(__file__).parents[2] / "docs" / "api.md").read_text()


def test_the_manual_has_every_call_and_code():
    calls = re.findall(r"^\| `(GET|POST|PUT|PATCH|DELETE) (\S+)`", MANUAL, re.MULTILINE)
    assert {(method, re.sub(r"[A-Z]+", "_", path)) for method, path in calls} == {
        (method, re.sub(r"{\w+}", "_", path)) for method, path in DOCUMENTED
    }
    for response in OPENAPI["components"]["responses"].values():
        for code in response["description"].split(", "):
            assert f"`{code}`" in MANUAL


def test_the_manual_has_every_rate_limit():
    stated = re.findall(r"\| (\d+) \| (\d+) \|$", MANUAL, re.MULTILINE)
    kept = [each for each in vars(limits).values() if isinstance(each, limits.Limit)]
    assert sorted(stated) == sorted((str(each.burst), str(each.per_minute)) for each in kept)


def test_the_manuals_example_prints_what_it_says(hall, capsys, monkeypatch):
    example = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    monkeypatch.setenv("no_proxy", "*")
    exec(example.replace("http://127.0.0.1:8000", hall.url), {})
    assert capsys.readouterr().out == example.rpartition("# ")[2]
