"""The catalogue's translations, and the language of whoever is being answered."""

import io
import json
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from letterhall import sentences
from letterhall.runtime.errors import StartupError

# It holds the template, and a file such as `nl.po` for each language that we ship.
CATALOGUE = Path(sentences.__file__).with_name("catalogue")
# Those files as `make catalogue` compiles them, which load in a hundredth of the time.
COMPILED = CATALOGUE / "compiled"
NAMES = COMPILED / "names.json"
# The `Last-Translator` of a file that no person has checked.
MODEL = "A language model"


@dataclass(frozen=True, eq=False)
class Language:
    """Its sentences are read when they are first needed."""

    tag: str
    # What it calls itself.
    name: str
    compiled: Callable[[], bytes] = bytes

    @cached_property
    def translations(self) -> NullTranslations:
        compiled = self.compiled()
        return GNUTranslations(io.BytesIO(compiled)) if compiled else sentences.ENGLISH

    @property
    def is_model_written(self) -> bool:
        return self.translations.info().get("last-translator") == MODEL


ENGLISH = Language("en", "English")
current = ContextVar("language", default=ENGLISH)


def translate(text: str) -> str:
    return sentences.translate(text, current.get().translations)


def load_languages(own_folder: Path | None = None) -> dict[str, Language]:
    """By tag, English first. An operator's file takes the place of ours of the same name."""
    names: dict[str, str] = json.loads(NAMES.read_bytes())
    ours = [Language(tag, name, (COMPILED / f"{tag}.mo").read_bytes) for tag, name in names.items()]
    theirs = _read_folder(own_folder) if own_folder else []
    return {language.tag: language for language in (ENGLISH, *ours, *theirs)}


def _read_folder(folder: Path) -> list[Language]:
    # Babel is slow to import, and most halls have no need of it.
    from letterhall.runtime.po_files import compile_translation

    if not folder.is_dir():
        raise StartupError(f"There is no folder of translations at {folder}.")
    compiled = map(compile_translation, sorted(folder.glob("*.po")))
    return [Language(tag, name, io.BytesIO(data).getvalue) for tag, name, data in compiled]
