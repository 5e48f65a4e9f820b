import copy
import io
import json
from random import Random

import pytest

from ai_svc.solve.solver import MAX_LINE_LENGTH, answers
from letterhall.rules import LETTERIO, Square, parse_action

EMPTY = ["." * 15] * 15
GRID = {"rules": "letterpress", "board": ["CAT", "DOG"], "owners": ["0..", ".1."], "seat": 0}
CROSSWORD = {"rules": "letterio", "board": EMPTY, "rack": "CAT"}
ENDING = CROSSWORD | {"board": [*EMPTY[:7], "......CAT......", *EMPTY[8:]], "rack": "S"}
COUNT, MOVE = {"ask": "count"}, {"ask": "move", "level": "greedy"}


@pytest.fixture
def solve(everyday_computer):
    def solve(*lines):
        data = b"".join(
            x if isinstance(x, bytes) else json.dumps(x).encode() + b"\n" for x in lines
        )
        source = io.BufferedReader(io.BytesIO(data))
        return [json.loads(answer) for answer in answers(everyday_computer, source)]

    return solve


def test_a_crossword_count_and_move_agree(solve):
    count, move = solve(CROSSWORD | COUNT | {"note": "ignored"}, CROSSWORD | MOVE | {"rack": "cat"})
    assert count.keys() == {"moves", "score_sum", "best_score"}
    tiles = parse_action(move["action"]).tiles
    assert Square(7, 7) in [tile.at for tile in tiles]
    assert LETTERIO.scoring().judge(tuple(EMPTY), tiles).score == count["best_score"]


def test_a_layout_is_a_name_or_rows(solve):
    layouts = ["lantern", LETTERIO.layouts["lantern"], ["T" * 15] * 15]
    named, drawn, triple = solve(*(CROSSWORD | COUNT | {"layout": x} for x in layouts))
    assert named == drawn
    assert triple["best_score"] == (3 + 1 + 1) * 27


def test_an_endgame_settles_the_racks(solve):
    line = ENDING | {"ask": "endgame", "opponent_rack": "Q", "layout": EMPTY}
    (answer,) = solve(line)
    assert (answer["spread"], answer["exact"]) == (3 + 1 + 1 + 2 + 2 * 10, True)


def test_the_repeat_rule_may_stand_alone_or_among_options(solve):
    line = GRID | COUNT | {"played": ["coat"]}
    loose, *strict = solve(
        line | {"repeats": "prefix"}, line | {"options": {"repeats": "prefix"}}, line
    )
    assert loose == strict[0]
    assert loose["words"] > strict[1]["words"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_input_reads_the_same_however_it_was_saved(solve, encoding, newline):
    line = json.dumps(GRID | COUNT)
    assert solve(f"{line}{newline} {newline}{line}".encode(encoding)) == solve(GRID | COUNT) * 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{oops\n", "Not valid JSON"),
        (b"\xc3\x28\n", "Not valid JSON"),
        (b"[" * 5000 + b"\n", "Not valid JSON"),
        (b"x" * (2 * MAX_LINE_LENGTH + 5) + b"\n", "at most 1,048,576"),
        ([1], "JSON object"),
        (GRID, "`ask` is missing"),
        (GRID | COUNT | {"rules": "chess"}, "letterio, literati, letterpress"),
        (GRID | MOVE | {"level": "god"}, "`level`"),
        (GRID | MOVE | {"ms": -1}, "`ms`"),
        (GRID | {"ask": "endgame"}, "Only crosswords"),
        (GRID | COUNT | {"owners": ["0.."]}, "shape of `board`"),
        (GRID | COUNT | {"owners": ["0.#", "..."]}, "disagree"),
        (GRID | COUNT | {"seat": True}, "`seat`"),
        (GRID | COUNT | {"left": [1]}, "another player"),
        (GRID | COUNT | {"played": ["CAT", 5]}, "Item 2 of `played`"),
        (CROSSWORD | COUNT | {"rack": "ABCDEFGH"}, "`rack`"),
        (CROSSWORD | COUNT | {"board": EMPTY[1:]}, "15 rows"),
        (CROSSWORD | MOVE | {"scores": [1]}, "`scores`"),
        (CROSSWORD | MOVE | {"rules": "literati"}, "`bag`"),
        (ENDING | {"ask": "endgame"}, "`opponent_rack` is missing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_explained_and_the_rest_go_on(solve, line, cause):
    before, bad, after = solve(GRID | COUNT, line, GRID | COUNT)
    assert cause in bad["error"]["message"]
    assert bad["error"]["line"] == 2
    assert before == after
    assert after["words"] > 0


ODD_VALUES = [
    *(None, True, -1, 0, 1, 2, 5, 7, 99, 1000, 2**31, 2**70, 0.5, 1e300),
    *("", "?" * 7, "QQQQQQQ", "é", "\0", "#" * 3, "012", "a" * 15, "Q" * 15, "prefix", "literati"),
    *([], {}, [0] * 5, [7] * 4, ["AB"] * 9, ["E" * 15] * 15, [[]]),
]
OPTIONAL_KEYS = "bag scores rack_sizes passes wordless_turns layout players left played"
MORE_KEYS = "idle_turns rounds_left taken repeats options seed"


def mutated(line, rng):
    line = copy.deepcopy(line)
    for _ in range(rng.randint(1, 3)):
        key = rng.choice([*line, *OPTIONAL_KEYS.split(), *MORE_KEYS.split()])
        if isinstance(line.get(key), list) and line[key] and rng.random() < 0.7:
            line[key][rng.randrange(len(line[key]))] = rng.choice(ODD_VALUES)
        else:
            line[key] = copy.deepcopy(rng.choice(ODD_VALUES))
    return line | {"ms": 1}


def test_no_line_however_odd_does_more_than_get_an_error(solve):
    rng, lines = Random(1), []
    for _ in range(2000):
        level = rng.choice(["relaxed", "normal", "expert", "master", "greedy"])
        ask = {"ask": rng.choice(["count", "move", "move", "endgame"]), "level": level}
        lines.append(
            mutated(rng.choice([GRID, CROSSWORD, ENDING]) | ask | {"opponent_rack": "Q"}, rng)
        )
    errors = sum("error" in answer for answer in solve(*lines))
    assert 500 < errors < 1700


def test_no_odd_line_breaks_an_analysis(solve):
    rng, ask = Random(2), {"ask": "analyse", "count": 2}
    starts = [GRID, CROSSWORD, ENDING, ENDING | {"opponent_rack": "Q"}]
    lines = [mutated(rng.choice(starts) | ask, rng) | {"ms": 1} for _ in range(200)]
    assert 20 < sum("moves" in answer for answer in solve(*lines)) < 180


@pytest.mark.parametrize("line", [CROSSWORD, GRID], ids=["crossword", "letterpress"])
def test_an_analysis_lists_moves_with_their_figures(solve, line):
    asked = line | {"ask": "analyse", "ms": 20}
    analysis, too_many = solve(asked | {"count": 2}, asked | {"count": 21})
    assert len(analysis["moves"]) == 2
    for move in analysis["moves"]:
        assert parse_action(move["action"])
        assert move["score"] >= 0 <= move["win_chance"] <= 1
        assert isinstance(move["equity"], float)
    assert "`count`" in too_many["error"]["message"]


def test_an_analysis_with_the_other_rack_is_the_endgame(solve):
    line = ENDING | {"opponent_rack": "Q", "scores": [3, 10]}
    analysis, ending = solve(line | {"ask": "analyse"}, line | {"ask": "endgame"})
    best = analysis["moves"][0]
    assert (best["equity"], best["final_margin"]) == (ending["spread"], ending["spread"] - 7)
    assert (analysis["exact"], analysis["line"][0]["action"]) == (True, ending["action"])
