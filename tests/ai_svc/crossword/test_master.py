from collections import Counter
from dataclasses import replace
from math import inf
from random import Random
from statistics import mean

import pytest

from ai_svc.crossword import CrosswordEngine, Position
from ai_svc.crossword.inference import likely_leaves, odds_of_being_in_bag
from ai_svc.crossword.strategy import untrained
from ai_svc.engine.budget import Budget
from ai_svc.words.word_list import EngineWords
from letterhall.levels import Level
from letterhall.rules import LETTERIO, LITERATI, Square
from letterhall.rules.crossword import CrosswordRules
from tests.ai_svc.crossword.tables import board, lexicon


def trials(view, moves, deals=20, seed=1, first_deal=0, leaves=()):
    return view.simulate(moves, seed, first_deal, deals, 2, 1, 0, inf, inf, leaves)


@pytest.mark.parametrize("bag", [20, 4, 1])
def test_it_gives_up_a_point_to_deny_the_rival_a_big_play(bag):
    """ATE scores more than OAT, but then any rack of the rival's makes ATEZ."""
    tiles = {"A": 1, "T": 1, "E": 1, "O": 1, "V": 5, "Z": 7 + bag}
    values = {"A": 1, "T": 1, "E": 9, "O": 1, "V": 1, "Z": 40}
    rules = CrosswordRules("test", "Test", {"plain": board()}, values, 0, tiles)
    engine = CrosswordEngine(EngineWords.of(["AT", "ATE", "OAT", "ATEZ"]))
    position = Position(rules, board(row8=".......AT"), "EOVVVVV", bag=bag)
    position = replace(position, rules=replace(rules, swap_reserve=99))

    def letter(level):
        return engine.choose(position, level, Budget(30), Random(0)).tiles[0].letter

    assert (letter(Level.EXPERT), letter(Level.MASTER)) == ("E", "O")


def test_it_stops_by_itself_once_one_move_is_clear(everyday_computer):
    position = Position(LETTERIO, board(row8=".......AN"), "QUIZZED", (400, 0), bag=60)
    action = everyday_computer.choose(position, Level.MASTER, Budget(inf), Random(0))
    assert len(action.tiles) >= 4


@pytest.mark.parametrize("rules", [LETTERIO, LITERATI], ids=lambda rules: rules.name)
def test_a_deal_depends_only_on_its_seed_and_number(everyday_lexicon, rules):
    position = Position(rules, board(row8=".......AN"), "RETHWOS", bag=60)
    view = position.to_kernel(everyday_lexicon, everyday_lexicon)
    first, second = view.best(2)
    [together, _] = trials(view, [first, second])
    assert trials(view, [first], deals=5, first_deal=15) == [together[15:]]
    assert trials(view, [first], seed=2) != [together]
    assert all(0 < chance < 1 for chance in together)


def test_a_reply_is_as_good_after_other_moves_trials_as_alone(
    everyday_lexicon, recorded_turns, monkeypatch
):
    """With no worth for leaves or for being on turn, a lead is the same after equal replies."""
    monkeypatch.setattr("ai_svc.crossword.position.strategy_for", lambda _rules: untrained())
    positions = [Position.of(game) for game in recorded_turns if len(game.position.bag) > 14]
    assert len(positions) > 50
    for position in positions:
        view = position.to_kernel(everyday_lexicon, everyday_lexicon)
        moves = [*view.best(8), view.passing(), *view.best(1)]

        def leads(moves, deal, view=view):
            return [lead for [(_, lead)] in view.trials(moves, 5, deal, 1, 1, 1, inf, inf, ())]

        for deal in range(4):
            assert leads(moves, deal) == [leads([move], deal)[0] for move in moves]


def test_the_last_rack_is_sampled_in_literati_and_known_in_letterio(recorded_turns):
    late = [Position.of(game) for game in recorded_turns if not game.position.bag]
    assert {(position.rules.name, position.is_open_endgame) for position in late} == {
        ("letterio", True),
        ("literati", False),
    }


def test_a_rival_dealt_good_leaves_wins_more(everyday_lexicon):
    position = Position(LETTERIO, board(row8=".......AN"), "RETHWOS")
    view = position.to_kernel(everyday_lexicon, everyday_lexicon)
    [strong], [weak] = (trials(view, view.best(1), leaves=[leave]) for leave in ("??ERS", "QVUUW"))
    assert mean(strong) + 0.1 < mean(weak)


def test_a_rival_who_did_not_add_an_s_had_none():
    words = lexicon(["QUIZ", "QUIZS"])
    squares = [Square(7, column) for column in range(7, 11)]
    scoring = replace(LETTERIO.scoring(), layout=board(row8="...........T"))
    position = Position(
        LETTERIO, board(row8=".......QUIZ"), "AAEEIOO", board_scoring=scoring, last_play=squares
    )
    tiles = Counter("".join(likely_leaves(position, words, Budget(inf), Random(0))))
    assert tiles["T"] > 100
    assert tiles["S"] == tiles["?"] == 0


def test_nothing_is_inferred_without_a_clue_or_time(everyday_lexicon):
    bingo = [Square(7, column) for column in range(7, 14)]
    position = Position(LETTERIO, board(row8=".......RETAILS"), "AAEEIOO")
    for squares, seconds in (((), inf), (bingo, inf), (bingo[-1:], 0)):
        after = replace(position, last_play=squares)
        assert likely_leaves(after, everyday_lexicon, Budget(seconds), Random(0)) == []


def test_a_rival_who_missed_better_plays_with_any_leave_may_hold_anything():
    words = lexicon(["AT", "QUAT", "QUIZ"])
    tiles = [Square(7, column) for column in range(7, 11)]
    phony = Position(LETTERIO, board(row8=".......ZIUQ"), "AAEEIOO", last_play=tiles)
    scoring = replace(LETTERIO.scoring(), layout=board(row8="....T"))
    leaves = likely_leaves(replace(phony, board_scoring=scoring), words, Budget(inf), Random(0))
    assert set(leaves) == {""}


def test_squares_that_are_no_play_give_no_clue(everyday_lexicon):
    position = Position(LETTERIO, board(row8=".......RETAILS"), "AAEEIOO")
    apart = replace(
        position, last_play=[Square(7, 7), Square(7, 13)], board=board(row8=".......R.....S")
    )
    assert likely_leaves(apart, everyday_lexicon, Budget(inf), Random(0)) == []


def test_where_the_play_says_nothing_a_rival_holds_more_blanks_than_a_draw_gives():
    tiles = [Square(7, 7), Square(7, 8)]
    position = Position(LETTERIO, board(row8=".......ZZ"), "AAEEIOO", bag=5, last_play=tiles)
    position = replace(position, rules=replace(LETTERIO, swap_reserve=99))
    leaves = [*filter(None, likely_leaves(position, lexicon(["ZZ"]), Budget(inf), Random(0)))]
    held = "".join(leaves)
    assert held.count("?") / len(held) > 1.2 * position.unseen.count("?") / len(position.unseen)


def test_a_tile_that_the_rival_kept_is_hardly_in_the_bag():
    odds = odds_of_being_in_bag(Counter("AABCDEFQ"), ["AQ"] * 99)
    assert odds["A"] == pytest.approx(odds["B"], rel=0.01)
    assert 0 < odds["Q"] < odds["B"] / 100


def test_with_one_tile_in_the_bag_each_deal_has_its_own_tile_there():
    """Only an E lets the mover, who lays the T and keeps nothing, go out."""
    tiles = {"A": 1, "T": 1, "E": 1, "V": 7}
    values = {"A": 1, "T": 1, "E": 30, "V": 1}
    rules = CrosswordRules("test", "Test", {"plain": board()}, values, 0, tiles)
    position = Position(rules, board(row8=".......A"), "T", bag=1)
    words = lexicon(["AT", "ATE"])
    view = position.to_kernel(words, words)
    for width in (1, 3):
        [chances] = view.simulate(view.best(1), 3, 0, 8, 2, width, 0, inf, inf)
        assert [chance > 0.5 for chance in chances] == [tile == "E" for tile in position.unseen]


def test_wider_trials_come_nearer_to_the_exact_endgame(recorded_turns, everyday_lexicon):
    errors = Counter()
    for position in map(Position.of, recorded_turns):
        if position.is_open_endgame and len(position.rack + position.unseen) <= 8:
            view = position.to_kernel(everyday_lexicon, everyday_lexicon)
            move, spread, _ = view.solve_endgame(inf, inf)
            for width in (1, 3, 4096):
                [[(_, lead)]] = view.trials([move], 0, 0, 1, 2, width, inf, inf, ())
                errors[width] += abs(lead - position.lead - spread)
    assert errors[1] > errors[3] >= errors[4096] == 0
