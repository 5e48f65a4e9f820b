import json
import re
import subprocess
from pathlib import Path

from tests.support.cases import case_lines, case_path
from tests.support.processes import LETTERHALL, letterhall

LINE = {"ask": "count", "rules": "letterpress", "board": ["CAT"], "owners": ["..1"], "seat": 0}


def test_each_answer_comes_before_the_next_question(tmp_path):
    words = tmp_path / "words.txt"
    words.write_text("# Pets\r\ncat a small tiger\r\nAt\r\n", encoding="utf-16")
    command = [*LETTERHALL, "solve", "--words", words, "--cache-dir", tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as solver:
        for line, key, value in [(LINE, "words", 2), (LINE | {"played": ["CAT"]}, "words", 0)]:
            solver.stdin.write(json.dumps(line).encode() + b"\n")
            solver.stdin.flush()
            assert json.loads(solver.stdout.readline())[key] == value
        solver.stdin.close()
        assert solver.wait() == 0


def test_outside_cases_are_answered_as_they_stand(tmp_path):
    counts = case_lines("crossword_moves.jsonl")[::10] + case_lines("letterpress.jsonl")[::10]
    endgames = [case for case in case_lines("crossword_endgames.jsonl") if case["peer_ms"] < 20][:5]
    lines = [c | {"ask": "count"} for c in counts] + [c | {"ask": "endgame"} for c in endgames]
    files = "--words", case_path("words.txt"), "--rules", case_path("rules.json")
    text = "\n".join(map(json.dumps, lines))
    result = letterhall("solve", *files, input=text, cache_dir=tmp_path)
    for case, answer in zip(lines, map(json.loads, result.stdout.splitlines()), strict=True):
        known = answer.keys() - {"action", "exact"}
        assert {key: answer[key] for key in known} == {key: case[key] for key in known}


def test_a_bad_file_is_one_line_and_a_failure(tmp_path):
    result = letterhall("solve", "--rules", tmp_path / "none.json", input="")
    assert result.returncode == 1
    assert result.stderr == f"Error: {tmp_path}/none.json: No such file or directory\n"


def test_the_example_in_the_docs_is_answered_as_shown():
    page = (Path(__file__).parents[2] / "docs" / "arena.md").read_text()
    questions, answers = re.search(r"<<'END'\n(.*?)END\n(.*?)```", page, re.DOTALL).groups()
    assert letterhall("solve", input=questions).stdout == answers
