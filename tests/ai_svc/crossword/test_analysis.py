from dataclasses import replace
from math import inf

import pytest

from ai_svc.crossword import Position
from ai_svc.engine.budget import Budget
from letterhall.rules import LETTERIO, Pass


def test_a_listed_move_is_appraised_as_it_was_listed(recorded_turns, everyday_computer):
    engine = everyday_computer.engine(LETTERIO)
    for position in map(Position.of, recorded_turns):
        if position.is_open_endgame and len(position.rack + position.unseen) > 9:
            continue
        best = engine.top(position, 3, Budget(inf))
        assert [move.value for move in best] == sorted((move.value for move in best), reverse=True)
        assert [engine.appraise(position, move.action, Budget(inf)) for move in best] == best
        assert engine.appraise(position, Pass(), Budget(inf)).score == 0


@pytest.mark.parametrize(("scores", "expected"), [((700, 100), 1), ((100, 700), 0)])
def test_a_huge_lead_is_a_sure_win(recorded_turns, everyday_computer, scores, expected):
    for game in recorded_turns:
        position = replace(Position.of(game), scores=scores)
        chance = everyday_computer.engine(LETTERIO).win_chance(position, Budget(0.01))
        assert chance == pytest.approx(expected, abs=0.01)
