"""The catalogue's translations, and the language of whoever is being answered."""

import io
import re
from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from letterhall import sentences
from letterhall.runtime.errors import StartupError

# It holds the template, and a file such as `nl.po` for each language that we ship.
CATALOGUE = Path(sentences.__file__).with_name("catalogue")


@dataclass(frozen=True, slots=True)
class Language:
    tag: str
    translations: NullTranslations
    # The scripts' share of the catalogue: each template's translation, or its plural forms.
    for_scripts: dict[str, str | dict[str, str]] = field(default_factory=dict)


ENGLISH = Language("en", sentences.ENGLISH)
current = ContextVar("language", default=ENGLISH)


def translate(text: str) -> str:
    return sentences.translate(text, current.get().translations)


def load_languages(own_folder: Path | None = None) -> dict[str, Language]:
    """By tag, English first. An operator's file takes the place of ours of the same name."""
    if own_folder and not own_folder.is_dir():
        raise StartupError(f"There is no folder of translations at {own_folder}.")
    files = [
        *sorted(CATALOGUE.glob("*.po")),
        *sorted(own_folder.glob("*.po") if own_folder else ()),
    ]
    return {language.tag: language for language in (ENGLISH, *map(_read, files))}


def _forms(text: str | Sequence[str] | None) -> Sequence[str]:
    return [text] if isinstance(text, str) else text or ()


def _fault(text: str, source: str, *, in_page: bool) -> str | None:
    """Why filling in this translation would fail, which must not wait for a player to find out."""
    marks = r"%%|%\(\w+\)[sd]|%" if in_page else r"\{\{|\}\}|\{[^{}]*\}|[{}]"
    allowed = {*re.findall(marks, source), "%%", "{{", "}}"}
    for mark in re.findall(marks, text):
        if mark not in allowed:
            return "write a percent sign as %%" if mark == "%" else f"the English has no {mark}"
    return None


def _read(file: Path) -> Language:
    # Babel is slow to import, and a hall in English has no need of it.
    from babel import Locale, UnknownLocaleError
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import PoFileError, read_po

    try:
        locale = Locale.parse(file.stem.replace("-", "_"))
        with file.open(encoding="utf-8-sig") as lines:
            catalog = read_po(lines, locale, abort_invalid=True)
    except (OSError, ValueError, UnknownLocaleError, PoFileError) as error:
        raise StartupError(f"Cannot use the translation {file}: {error}") from None
    for message, errors in catalog.check():
        raise StartupError(f"{file}, line {message.lineno}: {errors[0]}.")
    for message in catalog:
        sources, texts = (_forms(side) for side in (message.id, message.string))
        in_page = any("templates" in path for path, _ in message.locations)
        for text in texts if message.id and not message.fuzzy else ():
            if fault := _fault(text, " ".join(sources), in_page=in_page):
                raise StartupError(f"{file}, line {message.lineno}: {fault}.")
    compiled = io.BytesIO()
    write_mo(compiled, catalog)
    translations = GNUTranslations(io.BytesIO(compiled.getvalue()))

    # Browsers name a count's form as Unicode does, and gettext by a number: a sample joins them.
    samples = {locale.plural_form(count): count for count in range(200, -1, -1)}
    for_scripts: dict[str, str | dict[str, str]] = {}
    for message in catalog:
        if not any(path.endswith(".js") for path, _ in message.locations):
            continue
        if isinstance(message.id, str):
            for_scripts[message.id] = translations.gettext(message.id)
        else:
            one, many = message.id
            forms = {form: translations.ngettext(one, many, n) for form, n in samples.items()}
            for_scripts[one] = forms
    return Language(str(locale).replace("_", "-"), translations, for_scripts)
