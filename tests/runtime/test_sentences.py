"""A sentence that cannot be filled in would turn a refusal into a crash."""

import ast
from string import Formatter

from tests.support.tools import ROOT

TEMPLATES = {"say": 1, "say_counted": 2}


def mismatches(source):
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and (count := TEMPLATES.get(getattr(call.func, "id", ""))):
            given = {keyword.arg for keyword in call.keywords}
            templates = [ast.literal_eval(template) for template in call.args[:count]]
            wanted = {name for text in templates for _, name, _, _ in Formatter().parse(text)}
            if wanted - {None, *(["count"] if count == 2 else [])} != given:
                yield templates[0]


def test_every_template_is_given_just_the_parameters_that_it_names():
    files = [
        file for folder in ("services", "src", "web") for file in (ROOT / folder).rglob("*.py")
    ]
    assert [each for file in files for each in mismatches(file.read_text())] == []


def test_a_stray_brace_is_found():
    assert list(mismatches("""say('Such as {"at": "H8"}.')""")) == ['Such as {"at": "H8"}.']
