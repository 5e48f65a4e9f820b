"""A language made from the catalogue, with no English letter, so that any English was missed."""

import re
from string import ascii_letters

from babel.messages.pofile import read_po, write_po

from letterhall.runtime.languages import CATALOGUE

TAG = "nl"
_CIRCLED = str.maketrans(
    ascii_letters, "".join(map(chr, [*range(0x24D0, 0x24EA), *range(0x24B6, 0x24D0)]))
)
_PARAMETER_OR_MARKUP = re.compile(r"(\{[^}]*\}|%\(\w+\)[sd]|<[^>]+>|&\w+;)")


def _disguised(text):
    parts = _PARAMETER_OR_MARKUP.split(text)
    return "".join(part if n % 2 else part.translate(_CIRCLED) for n, part in enumerate(parts))


def template():
    with (CATALOGUE / "letterhall.pot").open(encoding="utf-8") as lines:
        return read_po(lines, TAG)


def write_pseudo_language(folder):
    catalog = template()
    for message in catalog:
        if message.pluralizable:
            message.string = tuple(map(_disguised, message.id))
        elif message.id:
            message.string = _disguised(message.id)
    with (folder / f"{TAG}.po").open("wb") as file:
        write_po(file, catalog)


def untranslated(page):
    """All English on the page, hidden or not, but for the hall's name and tiles in capitals."""
    texts = (text.replace("Letterhall", "").strip() for text in page.evaluate(_TEXTS))
    return {text for text in texts if re.search("[A-Za-z][a-z]", text)}


_TEXTS = """() => {
  const texts = [];
  const visit = (node) => {
    if (node instanceof Text) texts.push(node.data);
    if (!(node instanceof Element)) return;
    if (node.matches("script, noscript, time, [translate=no]")) return; // Browsers word times.
    for (const { name, value } of node.attributes) {
      if (/^(title|alt|placeholder|data-empty|aria-(label|.*description|valuetext))$/.test(name)) {
        texts.push(value);
      }
    }
    if (node.matches("meta[name=description], meta[property$=title], meta[property$=alt]")) {
      texts.push(node.content);
    }
    for (const part of ["::before", "::after"]) {
      texts.push(...getComputedStyle(node, part).content.match(/"[^"]*"/g) ?? []);
    }
    (node instanceof HTMLTemplateElement ? node.content : node).childNodes.forEach(visit);
  };
  visit(document.documentElement);
  return texts;
}"""
