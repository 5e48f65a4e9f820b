"""Whatever a player reads is in the catalogue, and in each language that we ship."""

import ast
import re
from html.parser import HTMLParser

import pytest
from babel.messages.pofile import read_po
from jinja2 import Environment, nodes

from letterhall.rules.refusals import Refusal
from letterhall.runtime.languages import CATALOGUE
from tests.support.pseudo_language import template
from tests.support.tools import ROOT

SHIPPED = [file.stem for file in CATALOGUE.glob("*.po")]
READ_ALOUD = {"title", "alt", "placeholder", "aria-label", "aria-description"}
# The game service's other ways to refuse take only a `Sentence`, which mypy sees to.
REFUSALS = {"ServiceError", "Refusal", *(kind.__name__ for kind in Refusal.__subclasses__())}


class Words(HTMLParser):
    """The words of a page. Those in capitals are tiles."""

    def __init__(self, markup):
        super().__init__()
        self.found, self.is_exempt = [], False
        self.feed(markup)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.is_exempt = tag in ("code", "script") or ("translate", "no") in attrs
        for name, value in attrs:
            if name in READ_ALOUD:
                self.handle_data(value)

    def handle_endtag(self, tag):
        self.is_exempt = False

    def handle_data(self, data):
        if re.search("[A-Za-z][a-z]", data) and not self.is_exempt:
            self.found.append(data.strip())


def bare_words(source):
    template = Environment(extensions=["jinja2.ext.i18n"]).parse(source)
    for block in template.find_all(nodes.Block):
        if block.name.endswith("_class"):
            block.body = []
    return Words(" ".join(part.data for part in template.find_all(nodes.TemplateData))).found


def bare_refusals(source):
    return [
        ast.unparse(argument)
        for call in ast.walk(ast.parse(source))
        if isinstance(call, ast.Call) and ast.unparse(call.func).split(".")[-1] in REFUSALS
        for argument in call.args
        if isinstance(argument, ast.Constant | ast.JoinedStr) and " " in ast.unparse(argument)
    ]


def found_in(files, find):
    found = {str(file.relative_to(ROOT)): find(file.read_text()) for file in files}
    assert len(found) > 10
    return {name: texts for name, texts in found.items() if texts}


def test_no_template_has_words_of_its_own():
    assert bare_words('<p title="Tip">{{ _("Pass") }} Go</p>') == ["Tip", "Go"]
    assert found_in((ROOT / "web/letterhall_web/templates").rglob("*.html"), bare_words) == {}


def test_no_refusal_that_reaches_a_player_is_bare_english():
    assert bare_refusals("ServiceError('no', f'No {x}'); not_found(say('A b'))") == ["f'No {x}'"]
    folders = ("web", "services/game_svc", "src/letterhall/rules")
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.py")]
    assert found_in(files, bare_refusals) == {}


def forms(text):
    return (text,) if isinstance(text, str) else text


def marks(texts):
    """The parameters, tags and link targets, which a translation must keep."""
    return set(re.findall(r'\{\w+\}|%\(\w+\)[sd]|</?\w+|href="[^"]*"', " ".join(forms(texts))))


@pytest.mark.parametrize("tag", sorted({"de", "es", "fr", "nl", *SHIPPED}))
def test_a_shipped_language_has_every_sentence_with_its_parameters(tag):
    with (CATALOGUE / f"{tag}.po").open("rb") as lines:
        translation = read_po(lines)

    def is_whole(english):
        found = translation.get(english.id)
        return (
            found
            and not found.fuzzy
            and all(forms(found.string))
            and marks(found.string) == marks(english.id)
        )

    assert [english.id for english in template() if english.id and not is_whole(english)] == []
