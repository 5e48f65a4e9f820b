from dataclasses import replace
from functools import cache
from math import inf
from random import Random

import pytest

from ai_svc.crossword import CrosswordEngine, Position
from ai_svc.crossword.position import to_action
from ai_svc.engine.budget import Budget
from ai_svc.words.word_list import EngineWords
from letterhall.rules import LETTERIO, Pass
from letterhall.rules.crossword import lay
from tests.ai_svc.crossword.tables import board, expert_turns, lexicon


def by_minimax(position, words):
    """Every line of play, from the plain generator, with the real rule of three passes."""
    worth = position.scoring.worth

    @cache
    def spread(rows, rack, rival, passes):
        if not rival:
            return -2 * worth(rack)
        if passes == LETTERIO.passes_to_end:
            return worth(rival) - worth(rack)
        view = replace(position, board=rows, rack=rack).to_kernel(words, words)
        plays = (
            play.score - spread(lay(rows, to_action(play).tiles), rival, play.leave, 0)
            for play in view.plays(plain=True)
        )
        return max([-spread(rows, rival, rack, passes + 1), *plays])

    return spread(position.board, position.rack, position.opponent_rack, position.passes)


@pytest.mark.parametrize("seed", range(12))
def test_the_solver_agrees_with_minimax(seed, everyday_computer, everyday_lexicon):
    rng = Random(seed)
    last = Position.of(expert_turns(everyday_computer, LETTERIO, seed)[-1])
    racks = ["".join(rng.choices("QVVJCCUUWGI", k=size)) for size in (rng.randint(2, 3), 2)]
    position = replace(last, rack=racks[0], opponent_rack=racks[1], passes=seed % 3, last_play=())
    _, spread, exact = everyday_computer.engine(LETTERIO).endgame(position, racks[1], Budget(inf))
    assert (spread, exact) == (by_minimax(position, everyday_lexicon), True)


@pytest.mark.parametrize("seed", range(40))
def test_no_ceiling_hides_words_built_a_tile_at_a_time(seed):
    """Dense words of few letters, which join and cross in every way, against a stuck Q."""
    rng = Random(seed)
    words = {"".join(rng.choices("AEZ", k=rng.randint(2, 5))) for _ in range(12)}
    layout = ["".join(rng.choices("....dtDT", k=15)) for _ in range(15)]
    position = Position(
        LETTERIO,
        board(row1=min(words, key=lambda word: (len(word), word))),
        "".join(rng.choices("AEZ", k=3)) + rng.choice("AEZ?"),
        board_scoring=replace(LETTERIO.scoring(), layout=tuple(layout)),
        opponent_rack=rng.choice(["Q", "QE", "QZ"]),
    )
    known = lexicon(sorted(words))
    _, spread, exact = position.to_kernel(known, known).solve_endgame(inf, inf)
    assert (spread, exact) == (by_minimax(position, known), True)


def test_it_plays_out_slowly_against_a_stuck_tile():
    engine = CrosswordEngine(EngineWords.of(["AT", "ATE", "ATES"]))
    position = Position(LETTERIO, board(row1=".AT"), "ES")
    action, spread, _ = engine.endgame(position, "Q", Budget(inf))
    ate, ates, stuck = 1 + 1 + 3, 1 + 1 + 1 + 2, 2 * 10
    assert (len(action.tiles), spread) == (1, ate + ates + stuck)


def test_it_passes_when_any_play_lets_the_rival_out():
    engine = CrosswordEngine(EngineWords.of(["AT", "ATE", "ATEZ"]))
    position = Position(LETTERIO, board(row1=".AT"), "EQ")
    assert engine.endgame(position, "Z", Budget(inf)) == (Pass(), 9 - 11, True)


def test_with_no_time_it_gives_a_legal_move_and_claims_no_proof(standard_computer):
    position = Position(LETTERIO, board(row8="....QUARTZ"), "EEIOUWG")
    action, _, exact = standard_computer.engine(LETTERIO).endgame(position, "VCLLNRA", Budget(0))
    formed = position.scoring.judge(position.board, action.tiles).words
    assert all(word in standard_computer.words for word in formed)
    assert not exact
