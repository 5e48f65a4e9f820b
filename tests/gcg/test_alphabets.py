import unicodedata
from dataclasses import replace
from random import Random

import pytest

from letterhall import rules
from letterhall.gcg import GcgError, read_gcg, write_gcg
from letterhall.gcg.rule_sets import classic_in
from letterhall.rules import ALPHABETS, LETTERIO, LITERATI, Pass, PlacedTile, Play, Square, Swap
from tests.support.alphabets import CYRILLIC, tiles_of

GERMAN = """#character-encoding UTF-8
#player1 ann Ann
#player2 bob Bob
#lexicon RD29
>ann: ?CHNSÖX 8H SCHÖN +34 34
>bob: ?ELÄÜBT L7 ä.E +2 2
"""


def short_game(rule_set, alphabet):
    rule_set, rng = rule_set.with_tiles(tiles_of(alphabet)), Random(0)
    options = rules.parse_options(rule_set, {"words": "club"})
    first = rules.start(rule_set, options, [True, True], now_ms=0, rng=rng).events[0]
    last, word = alphabet.letters[-1], alphabet.letters[-2:]
    deal = first.fact.deal | {"racks": [f"{word[0]}?{last * 5}", last * 7]}
    game = rules.replay([replace(first, fact=replace(first.fact, deal=deal))])
    laid = PlacedTile(Square(7, 7), word[0], False), PlacedTile(Square(7, 8), last, True)
    moves = iter([Play(laid), Swap(last)])
    while not game.result:
        game = rules.apply(game, game.to_move, next(moves, Pass()), now_ms=0, words={word}, rng=rng)
    return game


@pytest.mark.parametrize("rule_set", [LETTERIO, LITERATI], ids=lambda each: each.name)
@pytest.mark.parametrize("alphabet", [ALPHABETS["de"], ALPHABETS["fr"], CYRILLIC])
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_record_carries_its_tiles(rule_set, alphabet, form):
    game = short_game(rule_set, alphabet)
    record = read_gcg(unicodedata.normalize(form, write_gcg(game, ["Ann", "Bob"])))
    assert (record.board, record.final_scores) == (game.position.board, game.result.scores)
    assert (record.rules.values, record.rules.tiles) == (game.rules.values, game.rules.tiles)
    assert (record.word_list, record.warnings) == ("club", ())


def test_another_programs_record_is_scored_by_its_languages_published_set():
    record = read_gcg(GERMAN)
    assert (record.final_scores, record.word_list) == ((34, 2), "de")


@pytest.mark.parametrize("language", ["nl", "de", "fr"])
def test_a_published_set_has_102_tiles(language):
    assert sum(classic_in(language).tiles.values()) == 102


@pytest.mark.parametrize(
    ("pragma", "complaint"),
    [
        ("#lexicon CSW21", "line 5: the tiles have no Ö"),
        ("#tile-distribution spanish", "line 4: .* two letters"),
        ("#description Tiles, each with its count and value: A 9", "line 4: .* listed as"),
        ("#description Tiles, each with its count and value: A 9 1, A 1 1", "more than once"),
    ],
)
def test_tiles_that_cannot_be_known_are_named(pragma, complaint):
    with pytest.raises(GcgError, match=complaint):
        read_gcg(GERMAN.replace("#lexicon RD29", pragma))
