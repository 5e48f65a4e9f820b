"""docs/api.md says what the hall does."""

import re
from pathlib import Path

from game_svc.support import limits
from tests.support.api import DOCUMENTED, OPENAPI

DOCS = Path(__file__).parents[2] / "docs"
MANUAL, MAIL = ((DOCS / name).read_text() for name in ("api.md", "mail.md"))


def test_the_manual_has_every_call_and_code():
    calls = re.findall(r"^\| `(GET|POST|PUT|PATCH|DELETE) (\S+)`", MANUAL, re.MULTILINE)
    assert {(method, re.sub(r"[A-Z]+", "_", path)) for method, path in calls} == {
        (method, re.sub(r"{\w+}", "_", path)) for method, path in DOCUMENTED
    }
    for response in OPENAPI["components"]["responses"].values():
        for code in response["description"].split(", "):
            assert f"`{code}`" in MANUAL


def test_the_manual_has_every_rate_limit():
    rows = re.findall(r"\| (\d+) \| (\d+)( an hour| a minute)? \|$", MANUAL + MAIL, re.MULTILINE)
    stated = [(int(burst), int(n) / (60 if "hour" in unit else 1)) for burst, n, unit in rows]
    kept = [each for each in vars(limits).values() if isinstance(each, limits.Limit)]
    assert sorted(stated) == sorted((each.burst, each.per_minute) for each in kept)


def test_the_manuals_example_prints_what_it_says(hall, capsys, monkeypatch):
    example = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    monkeypatch.setenv("no_proxy", "*")
    exec(example.replace("http://127.0.0.1:8000", hall.url), {})
    assert capsys.readouterr().out == example.rpartition("# ")[2]
