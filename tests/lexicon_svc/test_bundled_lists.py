"""Each bundled list holds its language's words, and is as `lists.json` and the docs describe it."""

import hashlib
import re
from functools import lru_cache
from importlib.resources import files

import pytest

from letterhall.rules import ALPHABETS, BLANK, LETTERIO, TileSet, count_letters, derive_tiles
from lexicon_svc.bundled import bundled_words, part_of, summaries
from lexicon_svc.usage import Usage
from tests.support.tools import ROOT

VALID = {
    "standard": "COLOUR COLOR",
    "modern": "EMAIL ONLINE BLOG SELFIE EMOJI APP ZEN OK QI ZA WIFI",
    "nl": "HUIS HUIZEN IJS FIETSJE GELOPEN MOOISTE CAFE RUINE ZEEEN QUIZ",
    "de": "HAUS HÄUSER STRASSE SCHÖN GINGST GRÖSSTE ÖL EI MÄDCHEN QUIZ",
    "fr": "MAISON CHEVAUX ETE COEUR GARCON MANGEAIENT FUSSIONS MONSIEUR WU KIWI",
    "es": "CASA NIÑO AÑO CANCION LAPICES TUVIERAMOS PINGUINO CHORRO ÑU KILO CONVERSE",
}
INVALID = {
    "standard": "EMAIL QI",
    "modern": "CS TS LONDON",
    "nl": "AMSTERDAM NEDERLAND PIETER BELGIE KLM BTW CM KG XIV HUISEN",
    "de": "BERLIN DEUTSCHLAND GOETHE MÜNCHEN BZW GMBH PKW HAEUSER SCHOEN MADCHEN",
    "fr": "FRANCE MARSEILLE NICOLAS SNCF KM KG XIV AUJOURDHUI MME ETC",
    "es": "MADRID ESPAÑA MEXICO JOSE ONU KM ETC LAPIZES HACERLO SENOR AVDA IMPONERSE PEGANDOSE",
}
# Offensive, coarse, and harmless but spelled much like them.
MANNERS = {
    "standard": ("SLUTS", "CRAPPY", "CLASS"),
    "modern": ("FUCKHEADS", "CRAPPY", "MAMS"),
    "nl": ("HOEREN", "KLOOTZAKKEN", "NEGEREN"),
    "de": ("NUTTEN", "SCHEISSE", "MARSCH"),
    "fr": ("SALOPES", "MERDES", "CHATTE"),
    "es": ("PUTAS", "MIERDAS", "ANILLO"),
}


@lru_cache(maxsize=1)
def words_of(name):
    return bundled_words(part_of(name, "words"))


@pytest.fixture(scope="module", params=VALID)
def name(request):
    return request.param


def test_it_holds_words_but_no_names_abbreviations_or_slips(name):
    tried = {*VALID[name].split(), *INVALID[name].split()}
    assert tried.intersection(words_of(name)) == set(VALID[name].split())


def test_its_summary_is_true(name):
    words, summary = words_of(name), summaries()[name]
    text = "\n".join(words) + "\n"
    assert words == sorted(words)
    assert summary["hash"] == hashlib.sha256(text.encode()).hexdigest()
    assert summary["word_count"] == len(words)
    assert summary["two_letter_words"] == [word for word in words if len(word) == 2]
    assert re.fullmatch(f"[{ALPHABETS[summary['language']].letters}\n]+", text)
    tiles = TileSet.from_json(summary["tiles"])
    assert tiles.alphabet == ALPHABETS[summary["language"]]
    assert (sum(tiles.bag.values()), tiles.bag[BLANK], sum(tiles.wooden.values())) == (105, 2, 60)


def test_its_common_words_are_listed_and_its_rude_ones_marked(name):
    usage, (offensive, coarse, harmless) = Usage(name), MANNERS[name]
    assert len(usage.common()) == len(usage.ranks.keys() & words_of(name)) > 12_000
    assert offensive in usage.offensive
    assert coarse in usage.coarse
    assert harmless in words_of(name)
    assert harmless not in usage.offensive | usage.coarse


def test_the_docs_give_its_true_counts(name):
    page = (ROOT / "docs" / "word-lists.md").read_text(encoding="utf-8")
    summary, ranked = summaries()[name], len(Usage(name).common())
    counts = f"| {summary['word_count']:,} | {len(summary['two_letter_words'])} | {ranked:,} |"
    assert f"| `{name}` {counts}" in page


def test_the_modern_list_holds_the_standard_one():
    assert set(words_of("standard")) < set(words_of("modern"))


def test_ranks_alone_give_nearly_letterios_own_tiles():
    letters = ALPHABETS["en"].letters
    tiles = derive_tiles(count_letters(letters, bundled_words("common"), ranked=True))
    assert sum(abs(tiles.bag[letter] - LETTERIO.tiles[letter]) for letter in letters) / 2 == 7
    assert sum(tiles.letterio_values[letter] == LETTERIO.values[letter] for letter in letters) == 22


def test_the_notice_names_every_licence_that_ships_and_no_other():
    data = files("lexicon_svc") / "data"
    named = re.findall(r"`([\w.-]+\.txt)`", (data / "NOTICE.md").read_text(encoding="utf-8"))
    assert set(named) == {file.name for file in (data / "licenses").iterdir()}
