"""`master`'s search for two players. It is limited by visits here, never by time."""

from functools import cache
from math import inf, nan
from random import Random

import numpy as np
import pytest

from ai_svc.kernel._letterpress import WIN, Network
from ai_svc.letterpress import LetterpressEngine, Position, network, weights
from ai_svc.letterpress.engine import action_of
from ai_svc.words.word_list import EngineWords
from letterhall import rules
from letterhall.rules import LETTERPRESS, Pass
from tests.ai_svc.letterpress import oracle
from tests.ai_svc.letterpress.test_engine import position
from tools import train_letterpress as training

BOTH = (0, 1)


def turn_of(engine, at):
    return at.turn(engine.deal(at.board), weights.tuned("duel"))


def searched(turn, visits, *, portable=False, **changes):
    values = Network(turn.deal, network.tuned(), portable=portable)
    limits = {"kept": 100, "cpu_seconds": inf, "wall_seconds": inf} | changes
    return turn.search_duel(values, visits=visits, **limits)


def opened(computer, board, turns):
    """A game some way in, and the function that plays on."""
    rng, engine = Random(1), computer.engine(LETTERPRESS)

    def after(game, play):
        action = action_of(play)
        return rules.apply(game, game.to_move, action, now_ms=0, words=computer.words, rng=rng)

    options = rules.parse_options(LETTERPRESS, {"board": board})
    game = rules.start(LETTERPRESS, options, [False] * 2, now_ms=0, rng=rng)
    for _ in range(turns):
        game = after(game, turn_of(engine, Position.of(game)).candidates(20, 1)[0])
    return game, after


def brute_force(words):
    @cache
    def result_of(tiles, seat, passes, move):
        """1 if `seat` wins by the move with best play, 0 for a draw and -1 for a loss."""
        tiles, passes = oracle.after(tiles, seat, move, BOTH), passes + 1 if move == Pass() else 0
        if passes == 2 or not oracle.neutral_letters(tiles):
            return int(np.sign(oracle.lead(tiles, seat, BOTH)))
        return -best_result(tiles, 1 - seat, passes)

    def best_result(tiles, seat, passes):
        spelled = (oracle.placements(tiles.board, word) for word in oracle.playable(tiles, words))
        best = -1
        for move in (*(move for moves in spelled for move in moves), Pass()):
            if (best := max(best, result_of(tiles, seat, passes, move))) == 1:
                break
        return best

    return result_of, best_result


def test_results_that_are_claimed_of_small_endings_agree_with_brute_force():
    def rows(marks):
        return " ".join("".join(marks[start : start + 3]) for start in (0, 3, 6))

    claims = []
    for seed in range(50):
        rng = Random(seed)
        letters = rng.choices("ABCDEFGHIJKL", k=9)
        words = sorted({"".join(rng.sample(letters, rng.randint(2, 4))) for _ in range(4)})
        owners, repeats = rng.sample("000111...", 9), rng.choice(["subsequence", "prefix"])
        at = position(rows(letters), rows(owners), repeats=repeats)
        turn = turn_of(LetterpressEngine(EngineWords.of(words)), at)
        if not turn.win() and (claim := round((play := searched(turn, 3000)[0]).value / WIN)):
            (result_of, best_result), tiles = brute_force(words), oracle.referee_of(at)
            assert result_of(tiles, 0, 0, action_of(play)) == claim, seed
            assert best_result(tiles, 0, 0) == claim, seed
            claims.append(claim)
    assert claims.count(1) > 15
    assert -1 in claims


@pytest.mark.parametrize("board", ["square", "plus", ["." * 8] * 8])
def test_every_move_found_is_legal_and_valued_as_the_trainer_values_it(everyday_computer, board):
    engine, layers = everyday_computer.engine(LETTERPRESS), network.read(network.PATH)
    layers = {name: np.array(layer, np.float32) for name, layer in layers.items()}
    game, after = opened(everyday_computer, board, 3)
    turn = turn_of(engine, Position.of(game))
    values, plays = Network(turn.deal, network.tuned()), searched(turn, 0)
    assert len(plays) > 3
    for play in plays:
        inputs = turn_of(engine, Position.of(after(game, play))).inputs(values)
        lessons = training.stacked([training.Lesson(*inputs, 0)])
        (rivals,) = training.forward(layers, lessons.tiles, lessons.game)[-1]
        assert play.value == pytest.approx(-rivals, abs=0.01)


@pytest.mark.parametrize("board", ["square", "huge"])
def test_the_portable_code_finds_what_the_vector_code_finds(everyday_computer, board):
    game, _ = opened(everyday_computer, board, 3)
    turn = turn_of(everyday_computer.engine(LETTERPRESS), Position.of(game))
    fast, portable = (searched(turn, 0, portable=portable)[:3] for portable in (False, True))
    assert [play.cells for play in portable] == [play.cells for play in fast]
    assert [p.value for p in portable] == pytest.approx([p.value for p in fast], abs=1e-3)


def test_a_game_that_best_play_loses_has_chances_against_a_rash_rival(standard_words):
    at = position("DCJTA FNGRH NKNAB AITIE XYBEV", "00000 .0000 .0000 10000 ...1.", seat=1)
    turn = turn_of(LetterpressEngine(standard_words), at)
    assert searched(turn, 5000)[0].value < -WIN / 2
    assert searched(turn, 500, rashness=0.7)[0].value > -WIN / 2


@pytest.mark.parametrize("limit", ["cpu_seconds", "wall_seconds"])
def test_with_no_time_no_visit_is_made(everyday_computer, limit):
    game, _ = opened(everyday_computer, "square", 1)
    turn = turn_of(everyday_computer.engine(LETTERPRESS), Position.of(game))
    unsearched = searched(turn, 10**6, **{limit: 0})
    values = [play.value for play in unsearched]
    assert len(values) > 10
    assert values == sorted(values, reverse=True)


def test_only_a_duel_is_searched_and_only_with_its_own_network():
    engine = LetterpressEngine(EngineWords.of(["CAT"]))
    duel = turn_of(engine, position("CAT", "0.1"))
    for fields in ({"players": 3}, {"rounds_left": 2}, {"players": 3, "left": [1]}):
        with pytest.raises(ValueError, match="not a duel"):
            searched(turn_of(engine, position("CAT", "0.1", **fields)), 1)
    with pytest.raises(ValueError, match="another deal"):
        duel.inputs(Network(engine.deal(("TAC",)), network.tuned()))
    for wrong in ({"visits": -1}, {"kept": 0}, {"rashness": 1.5}, {"rashness": nan}):
        with pytest.raises(ValueError, match="out of range"):
            searched(duel, **{"visits": 1} | wrong)
    for malformed in ([1.0], [nan] * len(network.tuned())):
        with pytest.raises(ValueError, match="weights"):
            Network(duel.deal, malformed)


def test_training_lowers_the_error_and_writes_what_the_kernel_reads(everyday_words, tmp_path):
    shuffler, out = np.random.default_rng(1), tmp_path / "network.json"
    layers = training.untrained(shuffler)
    lessons = training.self_play(2, everyday_words, layers, 5, Random(1))
    before = training.gradients(layers, lessons[0])[1]
    training.fit(layers, lessons, 60, shuffler)
    assert training.gradients(layers, lessons[0])[1] < before / 2
    out.write_text(network.as_text(training.listed(layers)))
    assert len(network.flattened(network.read(out))) == len(network.tuned())
