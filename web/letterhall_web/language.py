"""Answers each request in the reader's language, and lets templates use the catalogue."""

from collections.abc import Callable, Mapping

from jinja2 import Environment
from werkzeug.http import parse_accept_header

from letterhall.runtime import languages
from letterhall.runtime.languages import Language
from letterhall.sentences import Sentence

LANGUAGE_COOKIE = "letterhall_language"


def choose_language(
    offered: Mapping[str, Language], accept_language: str | None, chosen: str | None = None
) -> Language:
    """The one that the reader has chosen, or else the first of their browser's that we have."""
    if chosen and chosen in offered:
        return offered[chosen]
    if not accept_language:
        return offered["en"]
    # Werkzeug's own choice would prefer an exact "en;q=0.1" to "nl" for a reader of "nl-BE".
    wishes = parse_accept_header(accept_language)
    for wanted, quality in sorted(wishes, key=lambda wish: -wish[1]):
        wanted = wanted.lower()
        kin = [tag for tag in offered if tag.split("-")[0] == wanted.split("-")[0]]
        if kin and quality:
            return offered[min(kin, key=lambda tag: (tag.lower() != wanted, len(tag)))]
    return offered["en"]


def enable_translation(templates: Environment) -> None:
    """`_("…")` and `{% trans %}` look up the catalogue, and a `Sentence` is shown translated."""
    templates.add_extension("jinja2.ext.i18n")
    templates.policies["ext.i18n.trimmed"] = True
    install: Callable[..., None] = templates.install_gettext_callables  # type: ignore[attr-defined]
    install(
        lambda text: languages.current.get().translations.gettext(text),
        lambda one, many, count: languages.current.get().translations.ngettext(one, many, count),
        newstyle=True,
    )
    templates.globals["language"] = languages.current.get
    templates.finalize = translated
    templates.filters["translated"] = translated


def translated(value: object) -> object:
    """The value with each `Sentence` in it put into words, as page data needs."""
    if isinstance(value, Sentence):
        return languages.translate(value)
    if isinstance(value, dict):
        return {key: translated(each) for key, each in value.items()}
    return [translated(each) for each in value] if isinstance(value, list | tuple) else value
