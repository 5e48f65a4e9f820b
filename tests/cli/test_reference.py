import re

from tests.support.tools import ROOT
from tools import generate_reference


def test_the_reference_is_current():
    assert generate_reference.PAGE.read_text() == generate_reference.page(), "Run `make reference`."


def test_the_development_page_names_every_make_target():
    targets = re.findall(r"^([a-z-]+):.*## ", (ROOT / "Makefile").read_text(), re.MULTILINE)
    page = (ROOT / "docs" / "development.md").read_text()
    assert set(targets) == set(re.findall(r"`make ([a-z-]+)", page))
