"""Gathers every sentence of the services, templates and scripts into the catalogue's template."""

import argparse
import io
import re
import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from letterhall.runtime.languages import CATALOGUE

ROOT = Path(__file__).parent.parent
TEMPLATE = CATALOGUE / "letterhall.pot"
SOURCES = ("services", "src", "web")
EXTRACTORS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}
OPTIONS = {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}
KEYWORDS = {
    **dict.fromkeys(("say", "sayWith", "_", "gettext")),
    **dict.fromkeys(("say_counted", "sayCounted", "ngettext"), (1, 2)),
}


def extract() -> Catalog:
    catalog = Catalog(project="Letterhall", header_comment="# `make catalogue` writes this file.")
    catalog.fuzzy = False
    for file in sorted(file for folder in SOURCES for file in (ROOT / folder).rglob("*")):
        # A template is a template whatever it makes.
        method = EXTRACTORS.get(".html" if "templates" in file.parts else file.suffix)
        if method and file.is_file():
            options = OPTIONS | {"parse_template_string": True, "jsx": False}
            for _, text, _, _ in extract_from_file(method, file, KEYWORDS, options=options):
                catalog.add(text, locations=[(str(file.relative_to(ROOT)), 0)])
    return catalog


def render(catalog: Catalog) -> str:
    """Without dates or line numbers, which would change it when no sentence has."""
    written = io.BytesIO()
    write_po(written, catalog, width=0, include_lineno=False, sort_output=True)
    changing = r'^"(POT-Creation-Date|Generated-By):.*\n'
    return re.sub(changing, "", written.getvalue().decode(), flags=re.MULTILINE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if the file is stale")
    wanted = render(extract())
    if not parser.parse_args().check:
        TEMPLATE.write_text(wanted, encoding="utf-8")
    elif TEMPLATE.read_text(encoding="utf-8") != wanted:
        sys.exit(f"{TEMPLATE.relative_to(ROOT)} is stale. Run `make catalogue`.")


if __name__ == "__main__":
    main()
