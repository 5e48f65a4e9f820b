"""How steps 1 to 8 choose, and how they finish a game."""

import math
from collections import Counter
from random import Random

import pytest

from ai_svc.computer import Computer
from ai_svc.crossword import CrosswordEngine, Position, stuck_tiles
from ai_svc.crossword.amateur import AMATEURS, amateurs_for
from ai_svc.crossword.subracks import subracks
from ai_svc.engine.budget import Budget
from ai_svc.kernel import _crossword as kernel
from ai_svc.words.word_list import EngineWords
from letterhall.levels import Level
from letterhall.rules import LETTERIO
from lexicon_svc.lists import bundled_list
from tests.ai_svc.crossword.tables import board, lexicon, turns

EASY = [Level.at(step) for step in range(1, 6)]


def view_of(words, rack, **rows):
    return Position(LETTERIO, board(**rows), rack).to_kernel(words, words)


def words_played(engine, position, level):
    moves = (engine.choose(position, level, Budget(0), Random(seed)) for seed in range(20))
    return Counter(position.scoring.judge(position.board, move.tiles).words[0] for move in moves)


def test_a_ranking_holds_every_play_once_by_its_equity(recorded_turns, everyday_lexicon):
    for game in recorded_turns[::7]:
        view = Position.of(game).to_kernel(everyday_lexicon, everyday_lexicon)
        ranked = list(kernel.Ranking(view, view.worths_of_using(), True, 0, seed=1))
        assert sorted((p.tiles, p.equity) for p in ranked) == sorted(
            (p.tiles, p.equity) for p in view.plays()
        )
        assert [p.equity for p in ranked] == sorted((p.equity for p in ranked), reverse=True)


def test_a_ranking_can_go_by_room_alone():
    view = view_of(lexicon(["AT", "TO"]), "T", row2=".A", row8=".......OXXX")
    ranked = list(kernel.Ranking(view, [0, 0], False, 1, seed=1))
    assert [(play.word, play.equity) for play in ranked] == [("AT", -1), ("AT", -1), ("TO", -3)]


@pytest.mark.parametrize(
    ("liking", "room", "complaint"),
    [([0], 0, "each part"), ([0, math.nan], 0, "at most"), ([0, 0], math.inf, "at most")],
)
def test_a_ranking_refuses_an_unfit_liking(liking, room, complaint):
    with pytest.raises(ValueError, match=complaint):
        kernel.Ranking(view_of(lexicon(["AT"]), "T"), liking, True, room, seed=1)


def test_a_tile_sticks_once_its_helper_is_gone():
    view = view_of(lexicon(["AN", "VAN"]), "AV", row8=".......N")
    stuck = dict(zip(subracks("AV"), stuck_tiles.left_after_each("AV", view.plays()), strict=True))
    assert (stuck["A"], stuck["AV"]) == (1, 0)
    assert 0 < stuck["V"] < 0.5


@pytest.mark.parametrize("level", EASY)
def test_an_easy_step_does_not_strand_its_last_tile(level):
    engine = CrosswordEngine(EngineWords.of(["ACT", "AX", "CAT"]))
    position = Position(LETTERIO, board(row1=".X", row8=".......T"), "AC", bag=0, rack_sizes=[7])
    assert "AX" not in words_played(engine, position, level)


def test_a_child_tries_a_half_known_word_only_rather_than_pass(standard_computer):
    engine = standard_computer.engine(LETTERIO)
    stuck = Position(LETTERIO, board(row8=".......O"), "X", bag=0, rack_sizes=[7])
    assert words_played(engine, stuck, Level.LEVEL_1).keys() == {"OX"}
    free = Position(LETTERIO, stuck.board, "XS", bag=0, rack_sizes=[7])
    assert "OX" not in words_played(engine, free, Level.LEVEL_1)


@pytest.mark.parametrize("level", EASY[:2])
def test_the_easiest_steps_play_their_games_out(standard_computer, level):
    games = [list(turns(standard_computer, LETTERIO, [level] * 2, n))[-1] for n in range(20)]
    assert sum(game.result.ending == "went_out" for game in games) >= 16


@pytest.fixture(scope="module")
def german():
    """With only the ranked and the short words, which are quick to build from."""
    found = bundled_list("de")
    short = EngineWords(found.hash, found.as_bytes()).no_longer_than(stuck_tiles.SHORT)
    ranks = found.usage.ranks
    return Computer(EngineWords.of([*ranks, *short], ranks, tiles=found.tiles))


def test_a_letter_is_awkward_by_its_words_however_full_of_it_the_bag(german):
    awkward = stuck_tiles.awkward_letters(german.words)
    assert german.words.tiles.bag["C"] == german.words.tiles.bag["A"]
    assert {"C", "Q"} <= awkward
    assert awkward.isdisjoint("AFP")


def test_a_child_learns_rare_words_only_for_awkward_letters(german):
    child = amateurs_for(german.words)[Level.LEVEL_1]
    assert {"QI", "UZ"}.intersection(child.known_words(german.words)) == {"QI"}
    assert "UZ" in child.rather_than_pass().known_words(german.words)


def test_a_child_plays_german_games_out(german):
    rules = german.rule_sets["letterio"]
    games = [list(turns(german, rules, [Level.LEVEL_1] * 2, n))[-1] for n in range(30)]
    assert sum(game.result.ending == "went_out" for game in games) >= 24


def test_english_has_the_steps_as_they_were_tuned(standard_computer):
    assert amateurs_for(standard_computer.words) == AMATEURS


def test_a_child_knows_no_long_word(standard_computer):
    known = AMATEURS[Level.LEVEL_1].known_words(standard_computer.words)
    assert max(map(len, known)) == 5


def test_an_old_name_is_its_step():
    assert AMATEURS[Level.RELAXED] is AMATEURS[Level.LEVEL_2]
    assert AMATEURS[Level.NORMAL] is AMATEURS[Level.LEVEL_5]
