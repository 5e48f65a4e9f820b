"""Internal. Everything that a player reads is made here, so that it can be translated.

A sentence travels as its English template, which is its key in the catalogue, and its parameters.
It becomes words at the edge, where the reader's language is known.
"""

from collections.abc import Mapping, Sequence
from gettext import NullTranslations
from typing import Any

Param = str | int

ENGLISH = NullTranslations()
# Up to here the scripts run left to right, so a name in them cannot turn its neighbours.
_LAST_LATIN = "\u024f"
_DIRECTION_MARKS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


class Sentence(str):
    """Reads as its English text, and remembers how it was made. A parameter may be one too."""

    template: str
    plural: str
    params: Mapping[str, Param]

    def translated(self, language: NullTranslations) -> str:
        if language is ENGLISH:
            return str(self)
        params = {name: translate(value, language) for name, value in self.params.items()}
        if self.plural:
            count = int(self.params["count"])
            return language.ngettext(self.template, self.plural, count).format_map(params)
        return language.gettext(self.template).format_map(params)

    def to_json(self) -> list[Any]:
        params = {
            name: value.to_json() if isinstance(value, Sentence) else value
            for name, value in self.params.items()
        }
        return [self.template, self.plural, params]

    @staticmethod
    def from_json(data: Sequence[Any]) -> "Sentence":
        template, plural, given = data
        params = {
            name: Sentence.from_json(value) if isinstance(value, list) else value
            for name, value in given.items()
        }
        return _sentence(template, plural, params)


def say(template: str, /, **params: Param) -> Sentence:
    """`say("{word} is not a word.", word=word)`. The template must be a literal."""
    return _sentence(template, "", params)


def say_counted(one: str, many: str, count: int, /, **params: Param) -> Sentence:
    """`say_counted("{count} tile", "{count} tiles", 3)`."""
    return _sentence(one, many, {"count": count, **params})


def all_of(items: Sequence[str]) -> str:
    """`A, B and C`."""
    *first, last = items
    return say("{first} and {last}", first=_in_a_row(first), last=last) if first else last


def any_of(items: Sequence[str]) -> str:
    """`A, B or C`."""
    *first, last = items
    return say("{first} or {last}", first=_in_a_row(first), last=last) if first else last


def isolated(text: str) -> str:
    """A user's text as a parameter, kept from turning the words around it."""
    if max(text, default="") <= _LAST_LATIN:
        return text
    return f"\u2068{text.translate(_DIRECTION_MARKS)}\u2069"


def translate(value: Param, language: NullTranslations) -> str:
    """Anything but a sentence is the same in every language."""
    return value.translated(language) if isinstance(value, Sentence) else str(value)


def _in_a_row(items: Sequence[str]) -> str:
    *first, last = items
    return say("{first}, {last}", first=_in_a_row(first), last=last) if first else last


def _sentence(template: str, plural: str, params: Mapping[str, Param]) -> Sentence:
    english = plural if plural and params["count"] != 1 else template
    sentence = Sentence(english.format_map(params))
    sentence.template, sentence.plural, sentence.params = template, plural, params
    return sentence
