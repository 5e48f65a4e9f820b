import pytest

from ai_svc.computer import Computer
from ai_svc.words.word_list import EngineWords
from bench.ladder import COUNTED_GAMES, SETTLING_GAMES, Pairings, careers
from letterhall.rules import LETTERIO
from lexicon_svc.usage import ranks


@pytest.fixture(scope="module")
def computer():
    return Computer(EngineWords.of(ranks(), ranks()))


def test_a_pairing_is_played_once_and_read_from_either_side(computer, tmp_path):
    pairings = Pairings(computer, LETTERIO, tmp_path, master_ms=0, jobs=1)
    assert pairings.points(9, 1, range(4)) == [1] * 4
    assert pairings.points(1, 9, range(2, 4)) == [0] * 2
    resumed = Pairings(computer, LETTERIO, tmp_path, master_ms=0, jobs=1)
    assert resumed.summary(1, 9, 4) == pairings.summary(9, 1, 4)
    (saved,) = tmp_path.iterdir()
    assert len(saved.read_text().splitlines()) == 1 + 4


def test_no_game_serves_two_simulated_players(computer, tmp_path):
    results = careers(Pairings(computer, LETTERIO, tmp_path, 0, 1), step=3, players=2)
    played = sum(len(path.read_text().splitlines()) - 1 for path in tmp_path.iterdir())
    assert played == sum(map(len, results)) == 2 * (SETTLING_GAMES + COUNTED_GAMES)
