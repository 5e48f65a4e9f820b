"""Both kernels and every level in other letters, with the Python rules as referee."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from ai_svc.analysis.study import analyse
from ai_svc.computer import Computer, position_in
from ai_svc.crossword import strategy
from ai_svc.engine import BadPosition
from ai_svc.engine.budget import Budget
from ai_svc.kernel import _crossword as kernel
from ai_svc.kernel import alphabet_forms
from ai_svc.words.word_list import EngineWords
from letterhall import rules, wire
from letterhall.gcg.rule_sets import classic_in
from letterhall.levels import Level
from letterhall.positions import position_line, position_message
from letterhall.rules import ALPHABETS, ENGLISH, LETTERIO, LITERATI
from lexicon_svc.lists import bundled_list
from lexicon_svc.usage import ranks
from tests.ai_svc.crossword.tables import EMPTY_BOARD, applied, expert_turns
from tests.ai_svc.crossword.test_generator import assert_shortcuts_hold
from tests.ai_svc.letterpress import oracle
from tests.support.alphabets import CYRILLIC, tiles_of

LANGUAGES = ["nl", "de", "fr", "es"]
LISTS = ["modern", *LANGUAGES, "cyrillic"]


@cache
def computer_for(name):
    """With a list's everyday words, which are quick to build from."""
    if name != "cyrillic":
        found = bundled_list(name)
        return Computer(EngineWords.of(found.usage.ranks, found.usage.ranks, tiles=found.tiles))
    # English in two ciphers, which between them use all 31 letters.
    ciphers = [
        str.maketrans(ENGLISH.letters, CYRILLIC.letters[start : start + 26]) for start in (0, 5)
    ]
    words = [word.translate(cipher) for word in list(ranks())[:8000] for cipher in ciphers]
    tiles = rules.derive_tiles(rules.count_letters(CYRILLIC.letters, words))
    return Computer(EngineWords.of(words, tiles=tiles))


def new_game(rule_set, rng):
    return rules.start(rule_set, rules.parse_options(rule_set), [False] * 2, now_ms=0, rng=rng)


def as_sent(game):
    return wire.to_json(wire.view_message(rules.view(game, game.to_move, 0)))


@pytest.mark.parametrize("name", LISTS)
def test_the_kernel_agrees_with_the_plain_generator_and_the_rules(name):
    computer = computer_for(name)
    words = computer.words
    forms = alphabet_forms(words.alphabet.letters)
    built = kernel.Lexicon(kernel.build_lexicon(words.text.decode(), forms))
    for game in expert_turns(computer, computer.rule_sets["letterio"], seed=1)[1:]:
        view = position_in(game).to_kernel(built, built)
        if game.position.board != EMPTY_BOARD:
            assert_shortcuts_hold(view)
        for hint in computer.engine(LETTERIO).hints(position_in(game), 3, Budget(0)):
            assert applied(game, hint.action, words).history[-1].outcome.score == hint.score


@pytest.mark.parametrize("name", LISTS)
def test_a_position_is_analysed_in_its_own_letters(name):
    computer = computer_for(name)
    game = new_game(computer.rule_sets["letterio"], Random(1))
    line = position_line(position_message(rules.view(game, game.to_move, 0)))
    rack = computer.words.alphabet.letters[-2:] + "?"
    position = computer.read_for_study(line | {"rack": rack, "bag": None})
    tiles = [
        rules.PlacedTile(rules.Square(7, 7 + at), rack[at % 2], blank=at == 2) for at in range(3)
    ]
    analysis = analyse(computer, position, Budget(0.01), played=rules.Play(tuple(tiles)), kept="?")
    assert [word.upper() for word in analysis.unlisted_words] == [rack[:2] + rack[0]]
    assert analysis.moves
    assert analysis.turn.HasField("luck")


@pytest.mark.parametrize("name", ["de", "es", "cyrillic"])
def test_letterpress_finds_just_the_words_that_a_board_spells(name):
    computer = computer_for(name)
    letters = computer.words.alphabet.letters
    board = [sorted(letters)[-5:], "EINSA" if name != "cyrillic" else "ДАИУТ"]
    line = {"rules": "letterpress", "board": list(map("".join, board)), "owners": ["....."] * 2}
    position = computer.read(line | {"seat": 0})
    spelled = oracle.playable(oracle.referee_of(position), computer.words.split())
    assert computer.engine(position.rules).count(position)["words"] == len(spelled) > 0


@pytest.mark.parametrize("game_name", rules.RULE_SETS)
@pytest.mark.parametrize("name", LISTS)
def test_every_level_plays_from_a_view_to_the_end(name, game_name):
    computer, rng = computer_for(name), Random(2)
    game, levels = new_game(computer.rule_sets[game_name], rng), list(Level)
    while not game.result:
        level = levels[game.turn % len(levels)]
        action = computer.choose(computer.read_view(as_sent(game)), level, Budget(0), rng)
        game = applied(game, action, computer.words, rng)
    assert len(game.settled_words) > 3


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", [LETTERIO, LITERATI], ids=lambda each: each.name)
def test_each_language_has_leaves_trained_with_its_own_bag(language, game):
    tiles = bundled_list(language).tiles
    trained = strategy.shipped(f"{language}/{game.name}", len(tiles.alphabet.letters))
    assert strategy.trained_bags()[language] == tiles.bag
    assert strategy.strategy_for(game.with_tiles(tiles)) is trained


def test_a_published_set_borrows_its_languages_leaves():
    assert strategy.strategy_for(classic_in("fr")) is strategy.shipped("fr/letterio")


def test_rules_of_thumb_beat_greed_in_an_alphabet_that_nobody_trained(standard_words):
    letters = "АБВГЕДЖЗИКЛМНПОРСТФХУЦЧШЩЬ"  # Each vowel stands for a vowel.
    cipher = str.maketrans(ENGLISH.letters, letters)
    words = standard_words.text.decode().translate(cipher).split()
    tiles = rules.derive_tiles(rules.count_letters(letters, words))
    computer, levels = Computer(EngineWords.of(words, tiles=tiles)), [Level.EXPERT, Level.GREEDY]
    engine, game = computer.engine(LETTERIO), computer.rule_sets["letterio"]
    leads = [
        (lambda a, b: a - b)(*engine.play_out(game, None, levels[::way], seed)[0][::way])
        for seed in range(250)
        for way in (1, -1)
    ]
    assert sum(lead > 0 for lead in leads) > 0.55 * len(leads)


def test_a_game_keeps_its_tiles_when_its_list_gets_others():
    words, rng = computer_for("modern").words, Random(0)
    game = new_game(LETTERIO.with_tiles(tiles_of(ALPHABETS["de"])), rng)
    computer = Computer(words).in_alphabet(game.rules.alphabet.letters)
    for _ in range(4):
        position = computer.read_view(as_sent(game))
        [hint] = computer.engine(LETTERIO).hints(position, 1, Budget(0))
        game = applied(game, hint.action, words, rng)
        assert game.history[-1].outcome.score == hint.score
    assert game.settled_words


def test_a_letter_of_another_alphabet_is_named():
    line = {"rules": "letterio", "board": EMPTY_BOARD, "rack": "SCHÖN"}
    assert computer_for("de").read(line).rack == "SCHÖN"
    with pytest.raises(BadPosition, match="`rack` has 'Ö'"):
        computer_for("es").read(line)


def test_a_familys_own_words_are_folded():
    words = replace(computer_for("de").words, coarse=frozenset())
    assert words.for_family(["größe"]).offensive == {"GRÖSSE"}
