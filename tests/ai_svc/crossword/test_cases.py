"""Against answers that another engine gave."""

import pytest

from ai_svc.computer import Computer
from ai_svc.solve.rule_files import read_rule_sets
from ai_svc.solve.solver import answer
from ai_svc.words.word_list import EngineWords
from letterhall.rules import Pass, parse_action
from letterhall.rules.crossword import lay
from tests.support.cases import case_lines, case_path


@pytest.fixture(scope="module")
def computer():
    words = EngineWords.of(case_path("words.txt").read_text().split())
    return Computer(words, read_rule_sets(case_path("rules.json")))


def test_every_count_agrees(computer):
    for case in case_lines("crossword_moves.jsonl"):
        expected = {key: case[key] for key in ("moves", "score_sum", "best_score")}
        assert answer(computer, case | {"ask": "count"}) == expected, case


def test_every_endgame_is_exact_and_its_move_earns_the_spread(computer):
    for case in case_lines("crossword_endgames.jsonl"):
        solved = answer(computer, case | {"ask": "endgame"})
        assert (solved["spread"], solved["exact"]) == (case["spread"], True), case
        assert spread_after(computer, case, parse_action(solved["action"])) == case["spread"], case


def spread_after(computer, case, action):
    reply = case | {"ask": "endgame", "rack": case["opponent_rack"]}
    if action == Pass():
        return -answer(computer, reply | {"opponent_rack": case["rack"], "passes": 1})["spread"]
    scoring, leave = computer.rule_sets[case["rules"]].scoring(), list(case["rack"])
    outcome = scoring.judge(tuple(case["board"]), action.tiles)
    assert all(word in computer.words for word in outcome.words)
    for tile in action.tiles:
        leave.remove(tile.on_rack)
    if not leave:
        return outcome.score + 2 * scoring.worth(case["opponent_rack"])
    reply |= {"board": lay(tuple(case["board"]), action.tiles), "opponent_rack": "".join(leave)}
    return outcome.score - answer(computer, reply)["spread"]
