"""Each language's words as its source spells them, less what the source marks as no game word."""

import gzip
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from tools.word_data.hunspell import forms_of, read_dictionary

_NOT_FRENCH_WORDS = {"npr", "prn", "patr", "nbro", "pfx", "sfx", "err", "sign", "ponc"}
_FRENCH_SYMBOL_FLAGS = {"||", "{}", "U."}
_SPANISH_PRONOUN_FLAGS = frozenset("ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞßàáâãäñòóôõöøùú")
_SPANISH_PRONOUNS = re.compile(r"(?:se|te|os)?(?:me|nos)?(?:l[aeo]s?)?")
_ONLY_LIKE_PRONOUNS = ("mente", "ante", "aste", "iste", "íste", "iese", "ados", "idos", "ídos")
_UNSTRESSED = str.maketrans("áéíóú", "aeiou")


@dataclass(frozen=True)
class Source:
    words: set[str]
    """In lower case, with their accents."""
    names: set[str] = field(default_factory=set)
    """What the source has with a capital, in lower case. Some are words too."""
    forms: Mapping[str, set[str]] = field(default_factory=dict)
    """Each headword's inflections, where the source tells them."""


def dutch(package: Mapping[str, bytes]) -> Source:
    entries = package["./usr/share/dict/dutch"].decode().splitlines()
    return Source(
        words={entry for entry in entries if entry.islower()},
        names={entry.lower() for entry in entries if entry.istitle()},
    )


def german(package: Mapping[str, bytes]) -> Source:
    """A line is `SCHOEN schön`: the tiles of another game, then any other spellings."""
    lines = gzip.decompress(package["./usr/share/tanglet/gamedata/de/words"]).decode()
    spellings = (
        spelling
        for tiles, *others in map(str.split, lines.splitlines())
        for spelling in others or [tiles.lower()]
    )
    # Nouns have a capital, and abbreviations have more.
    return Source({spelling.lower() for spelling in spellings if spelling[1:].islower()})


def french(package: Mapping[str, bytes]) -> Source:
    dictionary = read_dictionary(package, "fr")
    forms, names = defaultdict(set), set()
    for entry in dictionary.dic.words:
        if entry.stem.istitle():
            names.add(entry.stem.lower())
        is_marked = entry.flags & _FRENCH_SYMBOL_FLAGS or _NOT_FRENCH_WORDS & {*entry.data["po"]}
        if entry.stem.islower() and not is_marked:
            forms[entry.stem] |= forms_of(entry, dictionary.aff, frozenset())
    return Source(set().union(*forms.values()), names, dict(forms))


def spanish(package: Mapping[str, bytes]) -> Source:
    dictionary = read_dictionary(package, "es_ES")
    forms, names, plain = defaultdict(set), set(), set()
    for entry in dictionary.dic.words:
        if not entry.stem.islower():
            names.add(entry.stem.lower())
        elif entry.flags:
            inflected = forms_of(entry, dictionary.aff, _SPANISH_PRONOUN_FLAGS)
            # The flags for infinitives and gerunds also add SE.
            forms[entry.stem] |= {
                form
                for form in inflected
                if not form.endswith(("ándose", "éndose"))
                and not (form.endswith("rse") and form[:-2] in inflected)
            }
        else:
            plain.add(entry.stem)
    regular = set().union(*forms.values())
    # Irregular verbs are written out form by form, and so are their forms with pronouns.
    verbs = {word.translate(_UNSTRESSED) for word in regular | plain}
    irregular = {word for word in plain if not _has_pronouns(word, verbs)}
    return Source(regular | irregular, names, dict(forms))


def _has_pronouns(word: str, verbs: set[str]) -> bool:
    if word.endswith(_ONLY_LIKE_PRONOUNS):
        return False
    bare = word.translate(_UNSTRESSED)
    # VAMOS and NOS make VÁMONOS.
    return bare.endswith(("arse", "erse", "irse")) or any(
        _SPANISH_PRONOUNS.fullmatch(bare[end:]) and re.sub("mo$", "mos", bare[:end]) in verbs
        for end in range(2, len(bare) - 1)
    )
