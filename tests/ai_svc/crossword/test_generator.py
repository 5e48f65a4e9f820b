"""Each shortcut is held to the plain generator, and that to the Python rules."""

from collections import Counter
from dataclasses import replace
from itertools import permutations, product
from random import Random

import pytest

from ai_svc.crossword import Position
from ai_svc.crossword.position import to_action
from ai_svc.kernel import _crossword as kernel
from ai_svc.kernel import alphabet_forms
from letterhall import rules
from letterhall.rules import LETTERIO, PlacedTile, Play, Refusal, Square
from letterhall.rules.crossword import Scoring
from tests.ai_svc.crossword.tables import EMPTY_BOARD, applied, board, lexicon


def listed(moves):
    return Counter((tuple(move.tiles), move.score) for move in moves)


def assert_shortcuts_hold(view):
    plain = view.plays(plain=True)
    assert listed(view.plays()) == listed(plain)
    scores = sorted((play.score for play in plain), reverse=True)
    assert view.count() == (len(scores), sum(scores), max(scores, default=0))
    if plain:
        assert view.best(1, by_score=True)[0].score == scores[0]
    equities = sorted((play.equity for play in plain), reverse=True)
    for count in (1, 12):
        best = view.best(count)
        plays = [move.equity for move in best if move.tiles]
        assert plays == equities[: len(plays)]
        assert all(left_out <= best[-1].equity for left_out in equities[len(plays) :])


def test_shortcuts_hold_in_real_games(recorded_turns, everyday_lexicon):
    for game in recorded_turns:
        if game.position.board != EMPTY_BOARD:
            assert_shortcuts_hold(Position.of(game).to_kernel(everyday_lexicon, everyday_lexicon))


def strange_table(rng):
    """Three letters, so that words abound: any layout, any values, and tiles strewn anyhow."""
    lengths = [2] * 4 + [3] * 10 + [4] * 20 + [*range(5, 16)] * 25
    words = {"".join(rng.choices("ABZ", k=length)) for length in lengths}
    layout = tuple("".join(rng.choices("....dtDT", k=15)) for _ in range(15))
    scoring = Scoring(layout, {letter: rng.randrange(30) for letter in "ABZ"}, rng.randrange(99))
    marks = "ABZaz" + "." * rng.choice((4, 15, 80))
    rows = tuple("".join(rng.choices(marks, k=15)) for _ in range(15))
    rack = "".join(rng.choices("AAABBZZ?", k=rng.randint(1, 7)))
    return words, Position(LETTERIO, rows, rack, bag=rng.choice((0, 3, 40)), board_scoring=scoring)


@pytest.mark.parametrize("seed", range(60))
def test_shortcuts_hold_on_strange_tables(seed):
    words, position = strange_table(Random(seed))
    built = lexicon(words)
    assert_shortcuts_hold(position.to_kernel(built, built))


@pytest.mark.parametrize("seed", range(20))
def test_a_list_with_words_taken_out_plays_as_one_built_without_them(seed):
    words, position = strange_table(rng := Random(seed))
    unwanted = {*rng.sample(sorted(words), len(words) // 3), "ABBA", "QI"}
    forms = alphabet_forms(rules.ENGLISH.letters)
    less = kernel.Lexicon(lexicon(words).image_without("\n".join(unwanted), forms))
    built = lexicon(words - unwanted)
    assert_shortcuts_hold(view := position.to_kernel(less, less))
    assert listed(view.plays()) == listed(position.to_kernel(built, built).plays())


def by_brute_force(position, words, alphabet):
    """Every way to lay the rack in a line, judged by the Python rules."""
    found = {}
    lines = [[Square(row, column) for column in range(15)] for row in range(15)]
    for line in lines + [list(column) for column in zip(*lines, strict=True)]:
        empty = [at for at in line if position.board[at.row][at.column] == "."]
        for start, count in product(range(len(empty)), range(1, len(position.rack) + 1)):
            for laid in set(permutations(position.rack, count)):
                for letters in product(*(alphabet.lower() if t == "?" else t for t in laid)):
                    placed = zip(empty[start:], letters, strict=False)
                    tiles = [PlacedTile(at, mark.upper(), mark.islower()) for at, mark in placed]
                    try:
                        outcome = position.scoring.judge(position.board, tiles)
                    except Refusal:
                        continue
                    if words.issuperset(outcome.words):
                        found[Play(tuple(tiles))] = outcome.score
    return found


@pytest.mark.parametrize("seed", range(4))
def test_the_plain_generator_finds_just_what_the_rules_allow(seed):
    words, position = strange_table(Random(seed))
    position = replace(position, rack="AB?", board=position.board if seed else EMPTY_BOARD)
    built = lexicon(words)
    plays = position.to_kernel(built, built).plays(plain=True)
    expected = by_brute_force(position, words, "ABZ")
    assert len(plays) == len(expected) > 0
    assert {to_action(play): play.score for play in plays} == expected


def test_the_rules_accept_and_score_alike(recorded_turns, everyday_lexicon, everyday_words):
    rng = Random(1)
    for game in recorded_turns:
        plays = Position.of(game).to_kernel(everyday_lexicon, everyday_lexicon).plays()
        for play in rng.sample(plays, min(len(plays), 25)):
            outcome = applied(game, to_action(play), everyday_words).history[-1].outcome
            assert outcome.score == play.score
            assert play.word.upper() in outcome.words
            assert len(outcome.words) == 1 + play.crossings


def near_misses(tiles, rng):
    down, right = rng.choice(((0, 1), (1, 0), (0, -1), (-1, 0)))
    yield [t._replace(at=Square(t.at.row + down, t.at.column + right)) for t in tiles]
    at = rng.randrange(len(tiles))
    yield tiles[:at] + tiles[at + 1 :]
    for change in ({"letter": rng.choice("AEIOSTQ")}, {"blank": not tiles[at].blank}):
        yield [*tiles[:at], tiles[at]._replace(**change), *tiles[at + 1 :]]
    shuffled = rng.sample(tiles, len(tiles))
    yield [tile._replace(at=old.at) for tile, old in zip(shuffled, tiles, strict=True)]


def test_a_near_miss_stands_only_if_the_kernel_lists_it(
    recorded_turns, everyday_lexicon, everyday_words
):
    rng, refusals = Random(2), Counter()
    for game in recorded_turns:
        plays = Position.of(game).to_kernel(everyday_lexicon, everyday_lexicon).plays()
        legal = {tuple(play.tiles) for play in plays}
        for play in rng.sample(plays, min(len(plays), 8)):
            for tiles in near_misses(list(to_action(play).tiles), rng):
                is_listed = tuple((*tile.at, tile.on_board) for tile in tiles) in legal
                try:
                    applied(game, Play(tuple(tiles)), everyday_words)
                except Refusal as refusal:
                    assert not is_listed
                    refusals[type(refusal)] += 1
                else:
                    assert is_listed
    assert refusals.keys() == {rules.BadPlacement, rules.NotAWord, rules.TilesNotHeld}


def test_an_opening_is_sought_both_ways_on_a_lopsided_board():
    built = lexicon(["AT"])
    scoring = replace(LETTERIO.scoring(), layout=board(row9=".......T"))
    view = Position(LETTERIO, EMPTY_BOARD, "AT", board_scoring=scoring).to_kernel(built, built)
    [best] = view.best(1, by_score=True)
    assert (best.tiles, best.score) == ([(7, 7, "A"), (8, 7, "T")], 6)


def test_words_that_fit_no_board_are_left_out():
    built = lexicon(["A", "AT", "AT", "A" * 16, "at", "A-T", ""])
    assert Position(LETTERIO, EMPTY_BOARD, "AAAAAAT").to_kernel(built, built).count()[0] == 4


def test_an_empty_word_list_gives_no_plays():
    built = lexicon([])
    view = Position(LETTERIO, board(row8="......CAT"), "??RETIN").to_kernel(built, built)
    assert view.count() == (0, 0, 0)
