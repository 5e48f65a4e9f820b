"""Readies a script for the browser, which gets neither its comments nor another language."""

import ast
import json
import re
from gettext import NullTranslations

import rjsmin

_LITERAL = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_SENTENCE = re.compile(rf"\b(say|sayWith)\(\s*({_LITERAL})")
_COUNTED = re.compile(rf"\bsayCounted\(\s*({_LITERAL}),\s*({_LITERAL})")
# Gettext numbers a language's plural forms and browsers name them, so a count stands for each.
_SAMPLE_COUNTS = (0, 1, 2, 3, 5, 11, 21)
_MANY = 100


def minified(source: str) -> str:
    return str(rjsmin.jsmin(source))


def translated(script: str, language: NullTranslations) -> str:
    """The minified script, with each sentence's translation in place of its English."""

    def sentence(call: re.Match[str]) -> str:
        return f"{call[1]}({_literal(language.gettext(ast.literal_eval(call[2])))}"

    def counted(call: re.Match[str]) -> str:
        one, many = map(ast.literal_eval, call.groups())
        usual = language.ngettext(one, many, _MANY)
        forms = {count: language.ngettext(one, many, count) for count in _SAMPLE_COUNTS}
        others = {count: form for count, form in forms.items() if form != usual}
        return f"sayCounted({_literal(others)},{_literal(usual)}"

    return _COUNTED.sub(counted, _SENTENCE.sub(sentence, script))


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
