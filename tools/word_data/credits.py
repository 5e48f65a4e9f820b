"""Whom each list's rules page thanks."""

from typing import TypedDict


class Credit(TypedDict):
    title: str
    authors: str
    licence: str
    url: str


def _credit(title: str, authors: str, licence: str, url: str) -> Credit:
    return Credit(title=title, authors=authors, licence=licence, url=url)


_SUBTITLES = _credit("OpenSubtitles 2024", "OPUS, Helsinki-NLP", "ODC-BY", "https://opus.nlpl.eu/")
_ZXCVBN = _credit("zxcvbn-ts", "zxcvbn-ts", "MIT", "https://github.com/zxcvbn-ts/zxcvbn")
_NAUGHTY_WORDS = _credit(
    "naughty-words",
    "Shutterstock",
    "CC BY 4.0",
    "https://github.com/LDNOOBW/List-of-Dirty-Naughty-Obscene-and-Otherwise-Bad-Words",
)
_ENGLISH = [
    _credit("ENABLE", "Alan Beale, M. Cooper", "public domain", ""),
    _credit(
        "SCOWL, VarCon",
        "Kevin Atkinson, Benjamin Titze",
        "SCOWL",
        "http://wordlist.aspell.net/",
    ),
    _credit("WordNet 3.0", "Princeton University", "WordNet", "https://wordnet.princeton.edu/"),
    _SUBTITLES,
    _credit("cuss", "Titus Wormer", "MIT", "https://github.com/words/cuss"),
    _NAUGHTY_WORDS,
]

CREDITS = {
    "standard": _ENGLISH,
    "modern": _ENGLISH,
    "nl": [
        _credit(
            "OpenTaal 2.20",
            "OpenTaal, Simon Brouwer, Sander van Geloven",
            "BSD-3-Clause",
            "https://github.com/OpenTaal/opentaal-wordlist",
        ),
        _ZXCVBN,
        _NAUGHTY_WORDS,
    ],
    "de": [
        _credit(
            "german-wordlist",
            "Markus Enzenberger",
            "CC0-1.0",
            "https://github.com/enz/german-wordlist",
        ),
        _SUBTITLES,
        _NAUGHTY_WORDS,
    ],
    "fr": [
        _credit("Grammalecte 7.0", "Olivier R., Dicollecte", "MPL-2.0", "https://grammalecte.net/"),
        _SUBTITLES,
        _NAUGHTY_WORDS,
    ],
    "es": [
        _credit("RLA-ES", "Santiago Bosio", "MPL-1.1+", "https://github.com/sbosio/rla-es"),
        _SUBTITLES,
        _NAUGHTY_WORDS,
    ],
}
