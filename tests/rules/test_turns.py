import pytest

from letterhall import rules
from letterhall.rules import Challenge, Pass, Resign, Swap
from tests.rules.table import across, crossword

BANK = {"bank_seconds": 60, "increment_seconds": 5}


def test_actions_out_of_turn_or_for_an_old_turn_are_refused():
    table = crossword("CAT", "DOG")
    with pytest.raises(rules.NotYourTurn):
        table.act(1, Pass())
    with pytest.raises(rules.NothingToChallenge, match="without challenges"):
        table.act(1, Challenge())
    table.act(0, Pass(), turn=0)
    with pytest.raises(rules.StaleTurn):
        table.act(1, Pass(), turn=0)
    table.act(0, Resign(), turn=0)
    with pytest.raises(rules.GameOver):
        table.act(1, Pass())


def test_those_who_leave_rank_below_all_who_outlast_them():
    table = crossword("CAT", "A", "B", "C")
    table.take_turns(across("H8", "CAT"))
    table.act(0, Resign())
    table.act(1, Resign())
    assert table.game.to_move == 2
    table.game = rules.forfeit(table.game, 2, now_ms=0)
    assert (table.game.result.places, table.game.scores) == ((4, 3, 2, 1), (5, 0, 0, 0))


def test_leaving_before_the_first_move_abandons_the_game():
    table = crossword("CAT", "DOG", clock=BANK)
    table.wait(60)
    assert table.game.status == "abandoned"
    assert [seat["place"] for seat in table.view()["seats"]] == [None, None]


@pytest.mark.parametrize(("clock", "left"), [(BANK, [55, 57]), ({"turn_seconds": 60}, [60, 57])])
def test_only_the_clock_of_the_player_to_move_runs(clock, left):
    table = crossword("CAT", "DOG", clock=clock)
    table.wait(10)
    table.take_turns(Pass())
    table.wait(3)
    assert table.seconds_left == left


def test_a_timeout_dates_from_the_deadline_and_costs_the_next_player_nothing():
    table = crossword("CAT", "DOG", "DOG", clock=BANK)
    table.take_turns(Swap("C"))
    table.wait(500)
    assert table.view()["history"][-1] == {"type": "timeout", "seat": 1, "words": [], "score": 0}
    assert (table.game.events[-1].at_ms, table.seconds_left) == (60_000, [65, 0, 60])


def test_a_move_either_beats_the_deadline_or_is_refused():
    table = crossword("CAT", "DOG", clock=BANK)
    table.now_ms = 60_000
    with pytest.raises(rules.StaleTurn, match="run out"):
        table.take_turns(Pass())
    table.now_ms = 59_999
    table.take_turns(Pass())
    table.wait(1)
    assert table.game.status == "playing"


def test_an_outage_is_given_back_once():
    table = crossword("CAT", "DOG", clock=BANK)
    for _ in range(2):
        table.game = rules.give_back(table.game, 10_000, 500_000)
    table.wait(501)
    assert table.seconds_left == [49, 60]


def test_an_outage_after_the_deadline_saves_nobody():
    game = crossword("CAT", "DOG", clock=BANK).game
    assert rules.give_back(game, 60_000, 500_000) is game


def test_an_outage_extends_the_time_to_challenge_a_final_move():
    table = crossword("CAT", "DOG", bag="", challenge="strict", clock=BANK)
    table.take_turns(across("H8", "CAT"))
    assert rules.give_back(table.game, 10_000, 110_000).due_at_ms == 130_000
