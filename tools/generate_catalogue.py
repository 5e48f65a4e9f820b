"""Gathers every sentence into the catalogue's template, and brings the translations into line."""

import argparse
import io
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from letterhall.runtime.languages import CATALOGUE, COMPILED, NAMES
from letterhall.runtime.po_files import compile_translation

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


def render(catalog: Catalog) -> bytes:
    """Without dates or line numbers, which would change it when no sentence has."""
    written = io.BytesIO()
    write_po(
        written, catalog, width=0, include_lineno=False, sort_output=True, ignore_obsolete=True
    )
    changing = r'^"(POT-Creation-Date|Generated-By):.*\n'
    return re.sub(changing, "", written.getvalue().decode(), flags=re.MULTILINE).encode()


def wanted_files() -> Iterator[tuple[Path, bytes]]:
    """A translation is compiled from the disk, so each file is dealt with before the next."""
    template, names = extract(), {}
    yield TEMPLATE, render(template)
    for file in sorted(CATALOGUE.glob("*.po")):
        with file.open("rb") as lines:
            translation = read_po(lines, file.stem)
        translation.update(template, no_fuzzy_matching=True)
        yield file, render(translation)
        tag, names[tag], compiled = compile_translation(file)
        yield COMPILED / f"{tag}.mo", compiled
    yield NAMES, (json.dumps(names, ensure_ascii=False) + "\n").encode()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a file is stale")
    only_check = parser.parse_args().check
    for file, wanted in wanted_files():
        if not only_check:
            file.write_bytes(wanted)
        elif not file.exists() or file.read_bytes() != wanted:
            sys.exit(f"{file.relative_to(ROOT)} is stale. Run `make catalogue`.")


if __name__ == "__main__":
    main()
