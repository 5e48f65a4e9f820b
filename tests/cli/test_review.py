import json

import pytest

from tests.support.cases import case_path
from tests.support.processes import letterhall

GAME = """\
#player1 Zoë Zoë \x1b[2JExample
#player2 bo Bo
>Zoë: AEQRRTU 8H AT +4 4
>bo: Z H7 Z. +11 11
"""


@pytest.fixture
def review(tmp_path):
    def review(text, *flags):
        (tmp_path / "game.gcg").write_text(text, encoding="utf-16")
        (tmp_path / "words.txt").write_text("at\nquarter\n")
        words = ("--words", tmp_path / "words.txt")
        return letterhall("review", tmp_path / "game.gcg", *words, *flags, cache_dir=tmp_path)

    return review


def test_the_report_says_what_was_missed(review):
    lines = [" ".join(line.split()) for line in review(GAME).stdout.splitlines()]
    assert lines[1].startswith("3 Zoë AEQRRTU 8H AT 4 4")
    assert lines[1].endswith("blunder")
    assert lines[2] == "4 bo Z H7 Z(A)* 11 11 tiles not recorded"
    assert lines[-3].startswith("Zoë \ufffd[2JExample (Zoë): 4 points, accuracy")
    assert ", luck +" in lines[-3]
    assert "QUARTER scores 102" in lines[-2]
    assert lines[-1] == "Bo (bo): 11 points"


def test_a_record_is_reviewed_in_the_list_of_its_language(tmp_path):
    record = "#player1 a A\n#player2 b B\n#lexicon FRA24\n>a: CHEVAUX 8G EU +4 4\n"
    (tmp_path / "game.gcg").write_text(record)
    report = letterhall("review", tmp_path / "game.gcg", "--json", cache_dir=tmp_path).stdout
    assert "CHEVAUX" in json.loads(report)["turns"][0]["analysis"]["best"][0]["move"]


def test_scores_only_gives_the_totals_and_no_analysis(review):
    report = json.loads(review(GAME, "--json", "--scores-only").stdout)
    assert report["final_scores"] == {"Zoë": 4, "bo": 11}
    assert "analysis" not in report["turns"][0]


def test_a_full_review_warns_of_a_wrong_score_and_goes_on(review):
    done = review(GAME.replace("+11 11", "+12 12"))
    assert done.returncode == 0
    assert done.stderr.endswith("game.gcg: line 4: H7 Z. scores 11, but the record has 12\n")
    assert "Every play scores as recorded" not in done.stdout
    assert done.stdout.endswith("Bo (bo): 12 points\n")


def test_checking_the_scores_stops_at_a_wrong_one_with_a_line_that_says_where(review):
    done = review(GAME.replace("+11 11", "+12 12"), "--json", "--scores-only")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.endswith("game.gcg: line 4: H7 Z. scores 11, but the record has 12\n")
    assert done.stderr.count("\n") == 1


def test_a_real_game_is_reviewed_to_its_last_turn(tmp_path):
    done = letterhall(
        "review", case_path("gcg/game01.gcg"), "--json", "--quick", cache_dir=tmp_path
    )
    report = json.loads(done.stdout)
    assert all(turn["analysis"] for turn in report["turns"])
    worst = report["players"][1]["biggest_misses"][0]
    (phony,) = (turn for turn in report["turns"] if turn["line"] == worst)
    assert (phony["withdrawn"], phony["unlisted_words"]) == (True, ["TILAX"])
    assert [turn["analysis"]["played"]["win_chance"] for turn in report["turns"][-2:]] == [1, 0]
