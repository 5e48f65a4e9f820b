"""Which tiles a record was played with. Ours list theirs, unless other programs know them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace

from letterhall.gcg.lines import Pragma
from letterhall.gcg.record import GcgError
from letterhall.gcg.rule_sets import CLASSIC, classic_in
from letterhall.rules import BLANK, ENGLISH, Alphabet
from letterhall.rules.crossword import CrosswordRules

_LISTED = "Tiles, each with its count and value:"
_TILE = re.compile(r"(\S) ([0-9]{1,2}) ([0-9]{1,2})")
_WORD_LIST = re.compile(r"bingo [0-9]+, word list (\w+)\.")
_DISTRIBUTIONS = {"en": "english", "nl": "dutch", "de": "german", "fr": "french"}
# By the start of a distribution's name, or of a lexicon's.
_LANGUAGES = {
    "nl": re.compile("dutch|dsw|swl"),
    "de": re.compile("german|deutsch|rd[0-9]"),
    "fr": re.compile("french|fra[0-9]|ods"),
}


def pragmas_for(rules: CrosswordRules, values: Mapping[str, int]) -> list[str]:
    for language, name in _DISTRIBUTIONS.items():
        if rules.published_sets.get(language) == (rules.tiles, values):
            return [f"#tile-distribution {name}"]
    # MAGPIE tells the language by the start of this name.
    if rules.alphabet == ENGLISH and not rules.tile_set:
        return [f"#tile-distribution english_{rules.name}"]
    tiles = (f"{t} {rules.tiles[t]} {values.get(t, 0)}" for t in rules.alphabet.letters + BLANK)
    return [f"#tile-distribution listed_{rules.name}", f"#description {_LISTED} {', '.join(tiles)}"]


def read_tiles(
    rules: CrosswordRules, pragmas: Sequence[Pragma]
) -> tuple[CrosswordRules, str | None]:
    """The rules with the record's tiles, and the name of the word list that it points to."""
    word_list = None
    for line, name, text in pragmas:
        if name == "description":
            if named := _WORD_LIST.fullmatch(text.lower()):
                word_list = named[1]
            elif text.lower().startswith(_LISTED.lower()):
                rules = _with_listed(rules, line, text[len(_LISTED) :])
        elif name in ("tile-distribution", "lexicon") and rules is CLASSIC:
            if text.lower().startswith("spanish"):
                raise GcgError(line, "the Spanish set has tiles of two letters, which are not read")
            for language, pattern in _LANGUAGES.items():
                if pattern.match(text.lower()):
                    rules, word_list = classic_in(language), word_list or language
    return rules, word_list


def _with_listed(rules: CrosswordRules, line: int, text: str) -> CrosswordRules:
    items = unicodedata.normalize("NFC", text).upper().split(",")
    found = [tile for item in items if (tile := _TILE.fullmatch(item.strip()))]
    if len(found) < len(items):
        raise GcgError(line, "the tiles must be listed as in 'A 9 1, B 2 3, ? 2 0'")
    try:
        alphabet = Alphabet("".join(tile[1] for tile in found if tile[1] != BLANK))
    except ValueError as error:
        raise GcgError(line, str(error)) from None
    values = {tile[1]: int(tile[3]) for tile in found if tile[1] != BLANK}
    return replace(rules, alphabet=alphabet, values=values, tiles={t[1]: int(t[2]) for t in found})
