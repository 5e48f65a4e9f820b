"""Games in other letters than A to Z."""

from dataclasses import replace
from random import Random

import pytest

from letterhall import rules
from letterhall.rules import ALPHABETS, ENGLISH_TILES, LETTERIO, LETTERPRESS, Alphabet, BadRequest
from tests.support.alphabets import CYRILLIC, tiles_of


def start(rule_set, tiles, seed=0, **options):
    rule_set = rule_set.with_tiles(tiles)
    options = rules.parse_options(rule_set, options)
    return rules.start(rule_set, options, [True, True], now_ms=0, rng=Random(seed))


def holding(rack, language):
    first = start(LETTERIO, tiles_of(ALPHABETS[language])).events[0]
    deal = first.fact.deal | {"racks": [rack, "EEEEEEE"]}
    return rules.replay([replace(first, fact=replace(first.fact, deal=deal))])


def play(game, letters, words, blank=""):
    tiles = [
        {"at": f"{column}8", "letter": letter, "blank": letter == blank}
        for column, letter in zip("HIJKL", letters, strict=False)
    ]
    action = rules.parse_action({"type": "play", "tiles": tiles})
    return rules.apply(game, 0, action, now_ms=0, words=words, rng=Random(0))


@pytest.mark.parametrize(
    ("language", "written", "tiles"),
    [
        ("de", "Größe", "GRÖSSE"),
        ("de", "scho\u0308n", "SCHÖN"),
        ("de", "Café", "CAFE"),
        ("fr", "cœur", "COEUR"),
        ("nl", "ĳs", "IJS"),
        ("es", "pingüino", "PINGUINO"),
        ("es", "añó", "AÑO"),
    ],
)
def test_a_language_folds_its_words_onto_its_tiles(language, written, tiles):
    assert ALPHABETS[language].fold(written) == tiles


@pytest.mark.parametrize("letters", ["A", "ABA", "AB1", "ABß", "AB中", CYRILLIC.letters + "Ъ"])
def test_letters_that_cannot_be_tiles_are_refused(letters):
    with pytest.raises(ValueError, match=r"alphabet|tile"):
        Alphabet.parse(letters)


@pytest.mark.parametrize("rule_set", rules.RULE_SETS.values(), ids=rules.RULE_SETS)
def test_english_tiles_change_nothing(rule_set):
    assert rule_set.with_tiles(ENGLISH_TILES) == rule_set
    assert "tile_set" not in start(rule_set, ENGLISH_TILES).events[0].fact.deal


@pytest.mark.parametrize("rule_set", rules.RULE_SETS.values(), ids=rules.RULE_SETS)
def test_a_stored_game_keeps_its_tiles(rule_set):
    game = start(rule_set, tiles_of(CYRILLIC))
    stored = [rules.event_from_json(rules.event_to_json(event)) for event in game.events]
    view = rules.view(rules.replay(stored), 0, 0)
    assert view == rules.view(game, 0, 0)
    assert view["alphabet"] == CYRILLIC.letters
    assert CYRILLIC.spells(view.get("rack", "".join(view["board"])).replace("?", ""))


@pytest.mark.parametrize("letters", ["wooden", "pairs", "tricky"])
@pytest.mark.parametrize("alphabet", [CYRILLIC, Alphabet("XZ")], ids=["long", "short"])
def test_every_letter_set_fills_the_largest_board(alphabet, letters):
    game = start(LETTERPRESS, tiles_of(alphabet), board="huge", letters=letters)
    assert alphabet.spells(game.position.letters_to_spell)


def test_an_umlaut_is_a_tile_of_its_own_and_a_blank_may_be_one():
    game = holding("SCHÖN?O", "de")
    assert play(game, "schön", {"SCHÖN"}).position.board[7][7:12] == "SCHÖN"
    assert play(game, "SCHÜN", {"SCHÜN"}, blank="Ü").position.board[7][7:12] == "SCHüN"
    with pytest.raises(rules.NotAWord):
        play(game, "SCHON", {"SCHÖN"})


def test_an_accent_that_the_language_drops_lays_the_plain_tile():
    assert play(holding("ETEABCD", "fr"), "été", {"ETE"}).position.board[7][7:10] == "ETE"


@pytest.mark.parametrize(("language", "letter"), [("en", "É"), ("de", "Ж")])
def test_a_blank_cannot_be_a_letter_of_another_alphabet(language, letter):
    with pytest.raises(BadRequest, match=f"no {letter}"):
        play(holding("A?BCDEF", language), f"A{letter}", {f"A{letter}"}, blank=letter)
