"""The scripts as browsers get them."""

import json
import re
import subprocess
from gettext import NullTranslations

import pytest

from letterhall_web.app import scripts
from tests.support.pseudo_language import template
from tests.support.tools import ROOT, require_program

SOURCES = {
    str(path.relative_to(ROOT)): path.read_text()
    for path in (ROOT / "web/letterhall_web/static").rglob("*.js")
}
CHANGED_IN_MEANING = """
import { readFileSync } from "node:fs";
import { parse } from "acorn";
const tree = (text) => JSON.stringify(
  parse(text, { ecmaVersion: "latest", sourceType: "module" }),
  (key, value) => (key === "start" || key === "end" ? undefined : value));
for (const [name, one, other] of JSON.parse(readFileSync(0, "utf8"))) {
  if (tree(one) !== tree(other)) console.log(name);
}"""


def test_minifying_changes_no_scripts_meaning():
    """The minifier does not parse, and misreads a template inside a template."""
    if not (ROOT / "node_modules" / "acorn").exists():
        pytest.skip("the parser is not installed: run `npm ci`")
    sources = SOURCES | {"nested": "x = `${a ? ` b c` : ''}`;"}
    pairs = json.dumps([(name, text, scripts.minified(text)) for name, text in sources.items()])
    command = [require_program("node"), "--input-type=module", "-e", CHANGED_IN_MEANING]
    changed = subprocess.check_output(command, input=pairs, cwd=ROOT, text=True)
    assert changed.split() == ["nested"]


class Listener(NullTranslations):
    def __init__(self):
        super().__init__()
        self.asked = set()

    def gettext(self, message):
        self.asked.add(message)
        return message

    def ngettext(self, one, many, count):
        return self.gettext(one)


def test_serving_finds_each_sentence_that_the_catalogue_has_from_a_script():
    listener = Listener()
    for source in SOURCES.values():
        scripts.translated(scripts.minified(source), listener)
    assert listener.asked == {
        message.id[0] if message.pluralizable else message.id
        for message in template()
        if any(re.search(r"static/.*js$", path) for path, _ in message.locations)
    }
