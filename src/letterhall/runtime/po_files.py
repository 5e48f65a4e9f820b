"""Checks and compiles a translator's file."""

import io
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po

from letterhall.runtime.errors import StartupError


def compile_translation(file: Path) -> tuple[str, str, bytes]:
    """The language's tag, what it calls itself, and its sentences as gettext reads them."""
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
    # Babel would write the present time, and the same file must always compile alike.
    catalog.creation_date = datetime.fromtimestamp(0, UTC)
    compiled = io.BytesIO()
    write_mo(compiled, catalog)
    name = locale.display_name or file.stem
    return str(locale).replace("_", "-"), name[0].upper() + name[1:], compiled.getvalue()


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
