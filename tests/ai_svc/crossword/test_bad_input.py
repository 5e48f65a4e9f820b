"""Nothing that reaches the kernel may crash it. These tests matter most under the sanitizers."""

from contextlib import suppress
from dataclasses import replace
from math import inf
from random import Random
from string import ascii_letters, ascii_uppercase

import pytest

from ai_svc.crossword import Position
from ai_svc.engine import BadPosition
from ai_svc.engine.budget import Budget
from ai_svc.kernel import _crossword as kernel
from ai_svc.solve.solver import answer
from letterhall.levels import Level
from letterhall.rules import LETTERIO
from letterhall.rules.crossword import Scoring
from tests.ai_svc.crossword.tables import EMPTY_BOARD, board, lexicon

GOOD = Position(LETTERIO, board(row8=".......AN"), "RETHWOS", bag=50)
LINE = {"rules": "letterio", "board": GOOD.board, "rack": GOOD.rack, "ask": "move", "ms": 2}


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        ({"board": EMPTY_BOARD[:14]}, "15 rows"),
        ({"board": ("." * 16,) * 15}, "15 rows"),
        ({"board": board(row1="A1")}, "letters and dots"),
        ({"board": board(row1="\0")}, "letters and dots"),
        ({"board": board(row1="É")}, "letters and dots"),
        ({"rack": "ABCDEFGH"}, "at most 7"),
        ({"rack": "a"}, "A to Z"),
        ({"scores": (0,)}, "2 to 5 players"),
        ({"scores": (0,) * 6}, "2 to 5 players"),
        ({"scores": (10**8, 0)}, "beyond"),
        ({"scores": (10**30, 0)}, "too large"),
        ({"bag": -1}, "0 to 1,000"),
        ({"bag": 1001}, "0 to 1,000"),
        ({"rack_sizes": (0,)}, "1 to 7"),
        ({"rack_sizes": (7, 7)}, "each rival"),
        ({"opponent_rack": ""}, "1 to 7"),
        ({"passes": -1000}, "1 to 100"),
        ({"board_scoring": Scoring(board(row1="x"), {}, 0)}, "squares are"),
        ({"board_scoring": Scoring(EMPTY_BOARD, {"A": 256}, 0)}, "0 to 255"),
        ({"board_scoring": Scoring(EMPTY_BOARD, {}, -1)}, "bingo"),
    ],
)
def test_the_kernel_names_each_fault(everyday_computer, fault, complaint):
    with pytest.raises(BadPosition, match=complaint):
        everyday_computer.engine(LETTERIO).count(replace(GOOD, **fault))


@pytest.mark.parametrize("squares", [["A1"], ["H8", "h8"], ["P1"], ["H0"], [8], "H8", ["H8"] * 8])
def test_a_last_play_must_name_tiles_on_the_board(everyday_computer, squares):
    with pytest.raises(BadPosition, match="`last_play`"):
        answer(everyday_computer, LINE | {"level": "master", "last_play": squares})


def impossible_line(rng):
    """Each field is well formed, but no game could lead to them all."""
    marks = rng.choice((ascii_letters, "AESTaes", "Q")) + "." * rng.choice((0, 9, 200, 5000))
    rows = ["".join(rng.choices(marks, k=15)) for _ in range(15)]
    filled = [f"{'ABCDEFGHIJKLMNO'[at]}8" for at in range(15) if rows[7][at] != "."]
    seats = rng.choice((2, 2, 3, 5))
    optional = {
        "bag": rng.choice((0, 0, 1, 2, 7, 8, 1000)),
        "rack_sizes": rng.choices(range(1, 8), k=seats - 1),
        "passes": rng.choice((1, 2, 100)),
        "wordless_turns": rng.choice((11, 100)),
        "layout": ["".join(rng.choices(rng.choice(("T", "t", ".dtDT")), k=15))] * 15,
        "last_play": filled[: rng.randint(0, 7)],
    }
    racks = ("".join(rng.choices("?AEQSTZ", k=rng.randint(0, 7))) for _ in range(2))
    return {
        "rules": rng.choice(("letterio", "literati")),
        "board": rows,
        "scores": rng.choices((0, 300, -(10**6), 10**6), k=seats),
        **dict(zip(("rack", "opponent_rack"), racks, strict=True)),
        **{key: value for key, value in optional.items() if rng.random() < 0.6},
    }


def test_impossible_positions_get_an_answer_or_a_refusal(everyday_computer):
    rng, answered = Random(0), 0
    asks = [{"ask": "move", "level": level} for level in Level]
    for _ in range(150):
        line = impossible_line(rng) | {"ms": 3}
        for ask in [*asks, {"ask": "count"}, {"ask": "endgame"}]:
            with suppress(BadPosition):
                answered += bool(answer(everyday_computer, line | ask))
        with suppress(BadPosition):
            position = everyday_computer.read(line)
            everyday_computer.engine(LETTERIO).top(position, 3, Budget(0.002))
            assert 0 <= everyday_computer.engine(LETTERIO).win_chance(position, Budget(0.002)) <= 1
    assert answered > 600


def test_the_largest_scores_do_not_overflow():
    words = lexicon(["Z" * 15, "Z" * 8, "ZZ"])
    scoring = Scoring(("T" * 15,) * 15, dict.fromkeys(ascii_uppercase, 255), 10_000)
    position = replace(GOOD, board=board(row8="Z" * 8), rack="Z" * 7, board_scoring=scoring)
    view = position.to_kernel(words, words)
    assert view.best(1)[0].score == view.count()[2] == 15 * 255 * 3**7 + 10_000


def test_seven_blanks_spell_every_word():
    words = lexicon(["AT", "QUIZZED"])
    view = Position(LETTERIO, EMPTY_BOARD, "?" * 7).to_kernel(words, words)
    assert view.count() == (2 * (2 + 7), 2 * 7 * 40, 40)


def test_a_simulation_refuses_what_does_not_fit_its_position(everyday_lexicon):
    view = GOOD.to_kernel(everyday_lexicon, everyday_lexicon)
    other = replace(GOOD, rack="AEIOU").to_kernel(everyday_lexicon, everyday_lexicon)
    for moves, leaves, complaint in (
        (other.best(1), [], "another position"),
        (view.best(1), ["QQ"], "unseen"),
        (view.best(1), ["AEIOUNT"], "whole rack"),
    ):
        with pytest.raises(ValueError, match=complaint):
            view.simulate(moves, 0, 0, 1, 2, 1, 0, inf, inf, leaves)


def test_a_damaged_word_image_is_refused_or_harmless(everyday_words):
    image, rng, refused = (
        kernel.build_lexicon("\n".join(everyday_words.split()[::80])),
        Random(0),
        0,
    )
    for cut in (b"", image[:20], image[:-8], image + bytes(8)):
        with pytest.raises(ValueError, match="damaged"):
            kernel.Lexicon(cut)
    for _ in range(400):
        damaged = bytearray(image)
        for _ in range(rng.choice((1, 3, 9))):
            damaged[rng.randrange(len(image))] = rng.choice((0, 1, 26, rng.randrange(256)))
        try:
            words = kernel.Lexicon(damaged)
        except ValueError:
            refused += 1
            continue
        view = replace(GOOD, rack="??ETAIS").to_kernel(words, words)
        assert view.best(1)[0].equity >= max(play.equity for play in view.plays())
        view.plays(plain=True)
    assert 0 < refused < 400
