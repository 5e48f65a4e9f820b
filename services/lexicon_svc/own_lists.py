"""The lists that an operator makes with `--words`, `--alphabet` and `--amend`."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from letterhall.rules import ALPHABETS, ENGLISH, Alphabet, count_letters, derive_tiles
from letterhall.runtime.errors import StartupError
from lexicon_svc.amendments import amended
from lexicon_svc.bundled import STANDARD, summaries
from lexicon_svc.lists import Traits, WordList, bundled_list
from lexicon_svc.word_file import WordFileError, read_word_file

LIST_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,39}")


def own_lists(
    words: Iterable[str], alphabets: Iterable[str], amendments: Iterable[str]
) -> dict[str, WordList]:
    """Each argument has one flag's values. A list that none of them names is left out."""
    files = _one_each("--words", "FILE", words)
    letters = _one_each("--alphabet", "LANGUAGE or NAME=LETTERS", alphabets)
    changes = _by_name("--amend", "FILE", amendments)
    return {
        name: make_list(name, files.get(name), letters.get(name), changes.get(name, ()))
        for name in dict.fromkeys([*files, *letters, *changes])
    }


def make_list(
    name: str,
    file: str | Path | None = None,
    alphabet: str | None = None,
    amendments: Sequence[str | Path] = (),
) -> WordList:
    """The list in `file`, or else the bundled one of that name. Raises `StartupError`."""
    if not file and alphabet is not None:
        raise StartupError(f"--alphabet is for a list that --words gives, and {name!r} is none.")
    if not file and name not in summaries():
        raise StartupError(
            f"No word list is named {name[:64]!r}. "
            f"Choose from {', '.join(summaries())}, or give its file with --words."
        )
    try:
        words = _from_file(_path(file), alphabet) if file else bundled_list(name)
        for changes in amendments:
            words = amended(words, _path(changes))
    except WordFileError as error:
        raise StartupError(str(error)) from error
    return words


def _from_file(path: Path, given: str | None) -> WordList:
    given = "en" if given is None else given
    try:
        alphabet = Alphabet.parse(given)
    except ValueError as error:
        raise StartupError(
            f"--alphabet takes a language ({', '.join(ALPHABETS)}) or the letters: {error}."
        ) from None
    found = read_word_file(path, alphabet)
    if given.lower() in ALPHABETS:
        traits = Traits.of_bundled(STANDARD if alphabet is ENGLISH else given.lower())
        return WordList(found.words, found.definitions, found.warning, traits)
    uses = count_letters(alphabet.letters, found.words)
    warnings = [found.warning] if found.warning else []
    if unused := [letter for letter, count in uses.items() if not count]:
        warnings.append(f"{path}: no word has {', '.join(unused)}, so no such tile can be played")
    traits = Traits(derive_tiles(uses), modelled_on=None)
    return WordList(found.words, found.definitions, "; ".join(warnings) or None, traits)


def _one_each(flag: str, takes: str, options: Iterable[str]) -> dict[str, str]:
    values = _by_name(flag, takes, options)
    if twice := [name for name, given in values.items() if len(given) > 1]:
        raise StartupError(f"{flag} names the list {twice[0]!r} twice.")
    return {name: given for name, (given,) in values.items()}


def _by_name(flag: str, takes: str, options: Iterable[str]) -> dict[str, list[str]]:
    values = defaultdict[str, list[str]](list)
    for option in options:
        name, _, value = option.partition("=")
        if not value or not LIST_NAME.fullmatch(name):
            raise StartupError(
                f"{flag} takes NAME={takes}, not {option!r}. "
                "A name is up to 40 letters, digits, dots, dashes and underscores."
            )
        values[name].append(value)
    return dict(values)


def _path(text: str | Path) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 (pathlib raises on an unknown user)
