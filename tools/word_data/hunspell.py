"""Expands a Hunspell dictionary into its words. spylls reads the files, but only checks words."""

import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from spylls.hunspell import Dictionary
from spylls.hunspell.data.aff import Aff
from spylls.hunspell.data.dic import Word


def read_dictionary(package: Mapping[str, bytes], name: str) -> Dictionary:
    with tempfile.TemporaryDirectory() as folder:
        for file in (f"{name}.aff", f"{name}.dic"):
            Path(folder, file).write_bytes(package[f"./usr/share/hunspell/{file}"])
        return Dictionary.from_files(f"{folder}/{name}")


def forms_of(entry: Word, affixes: Aff, ignored_flags: frozenset[str]) -> set[str]:
    """The entry with a prefix or none, and with up to two suffixes."""
    flags = entry.flags - ignored_flags
    forms = set(_suffixed(entry.stem, flags, affixes))
    return forms | {
        form
        for flag in flags
        for prefix in affixes.PFX.get(flag, ())
        if "'" not in prefix.add and prefix.cond_regexp.search(entry.stem)
        for form in _suffixed(
            prefix.add + entry.stem.removeprefix(prefix.strip),
            (flags - {affixes.NEEDAFFIX} if prefix.crossproduct else set()) | prefix.flags,
            affixes,
        )
    }


def _suffixed(stem: str, flags: set[str], affixes: Aff, most: int = 2) -> Iterator[str]:
    if affixes.NEEDAFFIX not in flags:
        yield stem
    for flag in flags if most else ():
        for suffix in affixes.SFX.get(flag, ()):
            if stem.endswith(suffix.strip) and suffix.cond_regexp.search(stem):
                form = stem.removesuffix(suffix.strip) + suffix.add
                yield from _suffixed(form, suffix.flags, affixes, most - 1)
