"""A Letterpress review agrees with how the game ends."""

from math import inf
from random import Random

import pytest

from ai_svc.analysis.review import analyse_turn
from ai_svc.analysis.study import analyse
from ai_svc.computer import Computer, position_in
from ai_svc.engine.budget import Budget
from ai_svc.words.word_list import EngineWords
from letterhall import rules
from letterhall.levels import Level
from letterhall.rules import LETTERPRESS, Pass
from tests.ai_svc.letterpress import oracle
from tests.ai_svc.letterpress.test_engine import position, random_case
from tests.rules.table import cells


def quick(computer, at, move):
    return analyse_turn(computer, at, move, Budget(inf), withdrawn=False)


def refined(computer, at, move):
    return analyse(computer, at, Budget(inf), played=move).turn


def knowing(words):
    return Computer(EngineWords.of(words.split()))


@pytest.mark.parametrize("judge", [quick, refined])
def test_a_missed_win_is_told_with_its_real_margins(judge):
    computer, at = knowing("CAT AT DO"), position("CAT DOG", "11. 011")
    turn = judge(computer, position("CAT DOG", "11. 001"), cells("A1 B1 C1"))
    assert (turn.verdict, turn.played.final_margin) == ("best", 4)
    draw = judge(computer, at, cells("B1 C1"))
    assert (draw.threw_away, draw.verdict, draw.cost) == ("win", "blunder", 2)
    assert (draw.best[0].final_margin, draw.played.final_margin) == (2, 0)
    loss = judge(computer, at, cells("C1 A2"))
    assert (loss.threw_away, loss.played.final_margin, loss.cost) == ("win", -2, 4)
    assert loss.accuracy < draw.accuracy


@pytest.mark.parametrize("judge", [quick, refined])
def test_in_a_lost_game_the_smaller_loss_is_the_best(judge):
    computer, at = knowing("AT TO"), position("CAT DOG", "11. 111")
    turn = judge(computer, at, Pass())
    assert (turn.played.final_margin, turn.best[0].final_margin) == (-6, -2)
    assert turn.verdict == "mistake"
    assert not turn.HasField("threw_away")


def test_a_pass_that_hands_over_the_game_is_the_worst_of_turns(everyday_computer):
    at = position("DOWUT BGCNW MMRKE CXASL PATGF", "..... ..... ...11 ..0.. .....")
    turn = analyse(everyday_computer, at, Budget(0), played=Pass()).turn
    assert (turn.verdict, turn.played.final_margin) == ("blunder", -1)
    assert turn.accuracy < 1


def test_no_ending_is_best_while_brute_force_finds_a_better_one():
    faulted = 0
    for seed in range(60):
        words, at = random_case(Random(seed))
        computer, tiles = Computer(EngineWords.of(words)), oracle.referee_of(at)
        leads = {
            move: oracle.lead(end, 0, at.order)
            for word in oracle.playable(tiles, words)
            for move in oracle.placements(tiles.board, word)
            if not oracle.neutral_letters(end := oracle.after(tiles, 0, move, at.order))
        }
        if not leads or not at.neutral_letters:
            continue
        worst = min(leads, key=leads.get)
        turn = quick(computer, at, worst)
        assert turn.played.final_margin == leads[worst]
        if leads[worst] < min(1, max(leads.values())):
            assert turn.verdict != "best", seed
            faulted += 1
    assert faulted > 10


@pytest.mark.parametrize("seats", [2, 3])
def test_in_seeded_games_no_losing_move_is_best_while_a_better_result_exists(
    everyday_computer, seats
):
    def after(game, move):
        words = everyday_computer.words
        return rules.apply(game, game.to_move, move, now_ms=0, words=words, rng=rng)

    def choice(game, level):
        return everyday_computer.choose(position_in(game), level, Budget(0), rng)

    def margin(game, seat):
        return game.scores[seat] - max(s for n, s in enumerate(game.scores) if n != seat)

    checked = 0
    for seed in range(4):
        rng, options = Random(seed), rules.parse_options(LETTERPRESS)
        turns = [rules.start(LETTERPRESS, options, [False] * seats, now_ms=0, rng=rng)]
        while not (game := after(turns[-1], choice(turns[-1], Level.GREEDY))).result:
            turns.append(game)
        for game in turns[-3:]:
            tried = {Pass(), choice(game, Level.RELAXED), choice(game, Level.GREEDY)}
            ends = {move: after(game, move) for move in tried}
            # Whatever ends the game at once, or lets the next player win at once.
            for move, end in ends.items():
                if not end.result and (won := after(end, choice(end, Level.GREEDY))).result:
                    ends[move] = won if margin(won, end.to_move) > 0 else end
            margins = {move: margin(end, game.to_move) for move, end in ends.items() if end.result}
            for move, lead in margins.items():
                if lead < 0 <= max(margins.values()):
                    analysis = analyse(everyday_computer, position_in(game), Budget(0), played=move)
                    assert analysis.turn.verdict == "blunder"
                    checked += 1
    assert checked
