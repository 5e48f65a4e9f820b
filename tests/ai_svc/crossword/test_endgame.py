from dataclasses import replace
from functools import cache
from math import inf
from random import Random

import pytest

from ai_svc.crossword import CrosswordEngine, Position
from ai_svc.crossword.position import to_action
from ai_svc.engine.budget import Budget
from ai_svc.words.word_list import EngineWords
from letterhall.rules import CLASSIC, LETTERIO, Pass
from letterhall.rules.crossword import lay
from tests.ai_svc.crossword.tables import board, expert_turns, lexicon

LONG_ENDGAME = (
    ".......F.......",
    ".......I...PUP.",
    "......RESONATE.",
    ".......F..U....",
    "..........D....",
    ".....WEB..G....",
    "......RIOTERS..",
    ".......NOO.YA.A",
    "...QAID.HEmATAL",
    ".....DORSA...BI",
    ".......E....WOE",
    ".......V.I..Y.N",
    "..CLINGIER..LO.",
    "...ECU.S.K..EX.",
    ".RIVETTEd...DON",
)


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


def tangled_endgame(seed):
    """Words of three letters, which join and cross in every way, and a rival with a stuck Q."""
    rng = Random(seed)
    words = sorted({"".join(rng.choices("AEZ", k=rng.randint(2, 5))) for _ in range(12)})
    layout = tuple("".join(rng.choices("....dtDT", k=15)) for _ in range(15))
    position = Position(
        LETTERIO,
        board(row1=min(words, key=len)),
        "".join(rng.choices("AEZ", k=3)) + rng.choice("AEZ?"),
        board_scoring=replace(LETTERIO.scoring(), layout=layout),
        opponent_rack=rng.choice(["Q", "QE", "QZ"]),
    )
    return position, lexicon(words)


@pytest.mark.parametrize("seed", range(40))
def test_no_ceiling_hides_words_built_a_tile_at_a_time(seed):
    position, words = tangled_endgame(seed)
    _, spread, exact = position.to_kernel(words, words).solve_endgame(inf, inf)
    assert (spread, exact) == (by_minimax(position, words), True)


@pytest.mark.parametrize("seed", range(20))
def test_a_survey_is_never_below_what_a_rack_scores_alone(seed):
    position, words = tangled_endgame(seed)

    @cache
    def best_alone(rows, rack):
        view = replace(position, board=rows, rack=rack).to_kernel(words, words)
        plays = view.plays(plain=True)
        totals = (p.score + best_alone(lay(rows, to_action(p).tiles), p.leave) for p in plays)
        return max(totals, default=0)

    most = position.to_kernel(words, words).most_score_alone()
    assert most >= best_alone(position.board, position.rack)


def test_a_proof_long_enough_to_use_surveys_agrees_with_one_made_without(standard_computer):
    position = Position(CLASSIC, LONG_ENDGAME, "TINLHGA")
    solved = standard_computer.engine(LETTERIO).endgame(position, "AJMMUZ", Budget(inf))
    assert solved[1:] == (43, True)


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
