"""The benchmark stops at a wrong move or value, however right the number of answers."""

from dataclasses import replace

import pytest

from ai_svc.computer import Computer
from ai_svc.words.word_list import EngineWords
from bench import crossword

EMPTY = ["." * 15] * 15
LINE = {"rules": "letterio", "board": [*EMPTY[:7], "......CAT......", *EMPTY[8:]]}
POSITION = LINE | {"rack": "SCATTER", "bag": 50}
ENDGAME = LINE | {"rack": "S", "opponent_rack": "Q", "layout": EMPTY, "spread": 27}


@pytest.fixture
def computer():
    return Computer(EngineWords.of(["AT", "CAT", "CATS", "SCAT", "SCATTER", "TAR"]))


@pytest.fixture
def measures(computer, monkeypatch):
    monkeypatch.setattr(crossword, "GAMES", 2)
    found = crossword.measures(computer, [POSITION] * 2)
    return {measure.magpie_mode: measure for measure in found}


def test_right_answers_pass(measures, capsys):
    for measure in measures.values():
        crossword.report(measure, None, 2)
    printed = capsys.readouterr().out
    assert (printed.count("each"), printed.count("trials a second")) == (3, 1)


def test_an_endgame_must_have_its_recorded_spread(computer):
    crossword.check_endgames(computer, [ENDGAME])
    with pytest.raises(SystemExit, match="Ours answered"):
        crossword.check_endgames(computer, [ENDGAME | {"spread": 26}])


@pytest.mark.parametrize(
    ("mode", "spoil"),
    [
        ("best", lambda work: work.func(99)[-1:]),
        ("list", lambda work: (work()[0], work()[1] + 1, work()[2])),
        ("games", lambda work: ([score + 1 for score in work()[0]], work()[1])),
        ("trials", lambda work: work()[1:]),
    ],
)
def test_a_wrong_answer_of_ours_fails(measures, mode, spoil):
    sound = measures[mode]
    spoiled = replace(sound, ours=lambda line: lambda: spoil(sound.ours(line)))
    with pytest.raises(SystemExit, match="Ours answered"):
        crossword.report(spoiled, None, 2)


@pytest.mark.parametrize(
    ("reply", "complaint"),
    [({"answers": [299]}, "answered"), ({"count": 1}, "gave 0 answers")],
)
def test_a_peer_that_disagrees_or_only_counts_fails(measures, monkeypatch, reply, complaint):
    monkeypatch.setattr(crossword, "time_magpie", lambda *_: {"seconds": 1} | reply)
    with pytest.raises(SystemExit, match=f"MAGPIE {complaint}"):
        crossword.report(measures["trials"], "driver", 2)
