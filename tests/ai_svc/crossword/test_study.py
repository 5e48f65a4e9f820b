"""Looking ahead in crosswords. Each search here ends by itself, or is judged only on its form."""

from dataclasses import replace
from math import inf
from random import Random
from statistics import fmean

import pytest

from ai_svc.analysis.study import analyse
from ai_svc.crossword import Position
from ai_svc.engine import POINT_IN_CHANCE, BadPosition
from ai_svc.engine.alarm import Alarm
from ai_svc.engine.budget import Budget
from letterhall import rules, wire
from letterhall.positions import kept_tiles, position_line, position_message
from letterhall.rules import LETTERIO, Pass, Swap
from tests.rules.table import across

EMPTY = ["." * 15] * 15


def test_every_turn_lists_legal_moves_best_first(recorded_turns, everyday_computer):
    for game in recorded_turns[::4]:
        analysis = analyse(everyday_computer, Position.of(game), Budget(0.01), played=Pass())
        merits = [move.win_chance + POINT_IN_CHANCE * move.value for move in analysis.moves]
        assert merits[0] >= max(merits) - 1e-9
        assert analysis.turn.refined
        for move in analysis.moves:
            after = _after(game, move, everyday_computer)
            assert (after.history[-1].outcome.score, 0 <= move.win_chance <= 1) == (
                move.score,
                True,
            )


def test_with_no_time_to_simulate_the_first_move_has_the_best_chance(
    recorded_turns, everyday_computer
):
    for game in recorded_turns:
        if not (position := Position.of(game)).is_open_endgame:
            chances = [m.win_chance for m in analyse(everyday_computer, position, Budget(0)).moves]
            assert chances[0] == max(chances)


def test_a_message_carries_all_that_the_mover_sees(recorded_turns, everyday_computer):
    for game in recorded_turns[::3]:
        view = rules.view(game, game.to_move, 0)
        line = position_line(position_message(view))
        assert everyday_computer.read_for_study(line) == everyday_computer.read_view(view)


def test_an_exact_line_ends_the_real_game_with_its_margin(recorded_turns, everyday_computer):
    lengths = []
    for game in recorded_turns:
        position, mover = Position.of(game), game.to_move
        if not position.is_open_endgame or len(position.rack + position.unseen) > 8:
            continue
        analysis = analyse(everyday_computer, position, Budget(inf), count=1)
        assert (analysis.exact, analysis.settled) == (True, True)
        assert analysis.line[0].action == analysis.moves[0].action
        for step in analysis.line:
            game = _after(game, step, everyday_computer)
        assert game.result
        assert game.scores[mover] - game.scores[1 - mover] == analysis.moves[0].final_margin
        lengths.append(len(analysis.line))
    assert max(lengths) > 1


def test_a_simulated_move_is_the_same_move_however_it_reached_the_kernel(
    recorded_turns, everyday_computer
):
    analyst = everyday_computer.engine(LETTERIO)._analyst()
    for game in recorded_turns[::5]:
        view = analyst.view(Position.of(game))
        moves = view.best(6)
        copies = [view.any_move(move.tiles, move.used, move.score) for move in moves]
        race = (1, 0, 2, 2, 1, inf, inf, ())
        assert view.trials(copies, *race) == view.trials(moves, *race)


@pytest.mark.parametrize(
    "tiles",
    [
        [(7, 7, "A"), (15, 7, "T")],
        [(7, 8, "A"), (7, 7, "T")],
        [(7, 7, "A"), (8, 8, "T")],
        [(7, 7, "A")],
    ],
)
def test_the_kernel_refuses_tiles_that_are_no_play(everyday_computer, tiles):
    view = everyday_computer.engine(LETTERIO)._analyst().view(Position(LETTERIO, EMPTY, "AT"))
    with pytest.raises(ValueError, match=r"square|line|lays"):
        view.any_move(tiles, "AT", 2)


def test_a_non_word_is_weighed_and_named_but_never_listed(everyday_computer):
    position = Position(LETTERIO, EMPTY, "AEQRRTU")
    analysis = analyse(everyday_computer, position, Budget(0.02), played=across("B8", "QUARRET"))
    assert analysis.unlisted_words == ["QUARRET"]
    assert analysis.turn.played.score > 40
    assert all(move.words != ["QUARRET"] for move in analysis.moves)


def test_luck_is_in_the_draw_and_evens_out(recorded_turns, everyday_computer):
    engine = everyday_computer.engine(LETTERIO)
    good, bad = (Position(LETTERIO, EMPTY, rack) for rack in ("?AEINST", "IIUUVVW"))
    assert engine.luck(good, "") > 15 > -15 > engine.luck(bad, "")
    assert engine.luck(good, "?AEINST") is None
    assert abs(engine.luck(good, "?AEINS")) < engine.luck(good, "")
    with pytest.raises(BadPosition, match="`kept`"):
        engine.luck(good, "Z")
    lucks = [
        engine.luck(Position.of(game), kept_tiles(game, game.to_move))
        for game in recorded_turns[::9]
    ]
    assert abs(fmean(luck for luck in lucks if luck is not None)) < 10


def test_a_swap_needs_a_bag(recorded_turns, everyday_computer):
    position = replace(Position.of(recorded_turns[0]), bag=1)
    with pytest.raises(BadPosition, match="too few"):
        analyse(everyday_computer, position, Budget(0), played=Swap(position.rack[:3]))


def test_an_alarm_ends_a_search_inside_the_kernel(everyday_computer):
    view = everyday_computer.engine(LETTERIO)._analyst().view(Position(LETTERIO, EMPTY, "AEQRRTU"))
    alarm, race = Alarm(), (view.best(1), 0, 0, 3, 2, 1, inf, inf, ())
    with alarm.heeded():
        assert len(view.trials(*race)[0]) == 3
        alarm.ring()
        assert view.trials(*race) == [[]]
    assert len(view.trials(*race)[0]) == 3


def _after(game, move, computer):
    action = wire.action_from_message(move.action)
    return rules.apply(game, game.to_move, action, now_ms=0, words=computer.words, rng=Random(0))
