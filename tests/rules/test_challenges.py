import pytest

from letterhall import rules
from letterhall.rules import Accept, Challenge, Pass, Resign
from tests.rules.table import across, crossword, letterpress

GOOD, PHONY = across("H8", "CAT"), across("H8", "TCA")
BANK = {"bank_seconds": 60, "increment_seconds": 5}


@pytest.mark.parametrize(("mode", "to_move"), [("strict", 1), ("friendly", 0)])
def test_taking_a_move_back_restores_board_rack_score_and_bag(mode, to_move):
    table = crossword("CATS", "DOG", bag="ABCDEFG", challenge=mode)
    before = table.game.position
    table.act(0, PHONY)
    assert table.game.scores == (5, 0)
    table.act(1, Challenge())
    assert (table.game.position, table.game.to_move, table.game.turn) == (before, to_move, 2)
    assert table.view()["history"][0]["withdrawn"]


@pytest.mark.parametrize(("mode", "to_move"), [("strict", 0), ("friendly", 1)])
def test_a_failed_challenge_with_an_empty_bag_lets_the_game_go_on(mode, to_move):
    table = crossword("CATS", "DOG", bag="", challenge=mode)
    table.act(0, GOOD)
    table.act(1, Challenge())
    assert (table.game.status, table.game.to_move, table.game.scores) == (
        "playing",
        to_move,
        (5, 0),
    )


def test_a_later_challenger_loses_their_next_turn():
    table = crossword("CATS", "DOG", "DOG", challenge="strict")
    table.act(0, GOOD)
    table.act(2, Challenge())
    with pytest.raises(rules.NothingToChallenge):
        table.act(1, Challenge())
    table.act(1, Pass())
    assert table.game.to_move == 0


def test_a_lost_turn_is_not_a_pass():
    table = crossword("CATS", "DOG", challenge="strict")
    table.take_turns(Pass(), Pass(), PHONY)
    table.act(1, Challenge())
    table.take_turns(Pass(), Pass())
    assert table.game.status == "playing"


def test_the_third_friendly_withdrawal_loses_the_turn():
    table = crossword("CATS", "DOG", challenge="friendly")
    movers = []
    for _ in range(3):
        table.act(0, PHONY)
        table.act(1, Challenge())
        movers.append(table.game.to_move)
    assert movers == [0, 0, 1]


def test_the_next_action_closes_the_challenge():
    table = crossword("CATS", "DOG", challenge="strict")
    table.act(0, PHONY)
    assert table.game.settled_words == set()
    with pytest.raises(rules.NothingToChallenge, match="opponent"):
        table.act(0, Challenge())
    table.act(1, Pass())
    assert table.game.settled_words == {"TCA"}
    with pytest.raises(rules.NothingToChallenge):
        table.act(1, Challenge())


def test_going_out_with_a_phony_waits_and_can_be_undone():
    table = crossword("CAT", "DOG", bag="", challenge="strict", clock=BANK)
    table.act(0, PHONY)
    table.wait(29)
    assert (table.game.status, table.seconds_left) == ("playing", [65, 60])
    with pytest.raises(rules.NotYourTurn, match="unless it is challenged"):
        table.act(1, Pass())
    table.act(1, Challenge())
    assert (table.view(0)["rack"], table.game.to_move, table.seconds_left) == ("CAT", 1, [60, 60])


def test_a_good_last_word_that_is_challenged_collects_the_racks_once():
    table = crossword("CAT", "Q", "Z", "X", bag="", challenge="strict")
    table.act(0, GOOD)
    table.act(1, Challenge())
    assert (table.game.status, table.game.scores) == ("finished", (5 + 27, -10, -9, -8))


def test_a_turn_owed_does_not_block_the_ending():
    table = crossword("CATQ", "S", "Z", bag="", challenge="strict")
    table.act(0, GOOD)
    table.act(2, Challenge())
    table.act(1, across("K8", "S"))
    table.act(0, Accept())
    assert table.game.status == "playing"
    table.act(2, Accept())
    assert (table.game.result.ending, table.game.turn) == ("went_out", 3)


@pytest.mark.parametrize(
    ("clock", "seconds"),
    [(None, 86400), (BANK, 30), ({"turn_seconds": 10}, 30), ({"turn_seconds": 90}, 90)],
)
def test_silence_accepts_a_final_move(clock, seconds):
    table = crossword("CAT", "DOG", bag="", challenge="friendly", clock=clock)
    table.act(0, PHONY)
    table.wait(seconds - 0.001)
    assert table.game.status == "playing"
    table.wait(0.001)
    assert table.game.scores == (11, -6)


def test_the_last_undecided_player_leaving_ends_the_wait():
    table = crossword("CAT", "Q", "Z", bag="", challenge="strict")
    table.act(0, GOOD)
    table.act(1, Accept())
    table.act(2, Resign())
    assert table.game.result.places == (1, 2, 3)


def test_the_next_player_waits_five_seconds_off_the_clock():
    table = crossword("CATS", "DOG", "DOG", challenge="strict", clock=BANK)
    table.act(0, GOOD)
    table.wait(4)
    with pytest.raises(rules.TooSoon) as refusal:
        table.act(1, Pass())
    assert refusal.value.details == {"wait_ms": 1000}
    table.wait(3)
    assert table.seconds_left == [65, 58, 60]
    table.act(1, Pass())


def test_accepting_ends_the_wait_without_raising_the_turn():
    table = crossword("CATS", "DOG", "DOG", challenge="strict", clock=BANK)
    table.act(0, GOOD)
    table.wait(1)
    table.act(2, Accept())
    table.wait(1)
    assert (table.game.turn, table.seconds_left[1]) == (1, 59)
    with pytest.raises(rules.NothingToChallenge, match="already accepted"):
        table.act(2, Challenge())
    table.act(1, Pass())


def test_nobody_waits_for_the_computer():
    table = crossword("CATS", "DOG", "DOG", challenge="strict", people=[True, True, False])
    table.take_turns(GOOD, Pass())
    assert table.game.to_move == 2


def test_a_failed_challenge_leaves_the_true_time():
    table = crossword("CATS", "DOG", challenge="strict", clock=BANK)
    table.act(0, GOOD)
    table.wait(58)
    table.act(1, Challenge())
    assert table.seconds_left == [65, 2]


@pytest.mark.parametrize(("clock", "left"), [(BANK, [40, 57]), ({"turn_seconds": 60}, [40, 60])])
def test_a_withdrawn_move_earns_no_time(clock, left):
    table = crossword("CATS", "DOG", challenge="friendly", clock=clock)
    table.wait(20)
    table.act(0, PHONY)
    table.wait(3)
    table.act(1, Challenge())
    assert table.seconds_left == left


def test_a_withdrawn_letterpress_word_is_not_played_and_uses_a_round():
    table = letterpress("CAT DOG", challenge="strict", rounds=1)
    table.take_turns(Pass(), table.spell("TCA"))
    assert table.view()["open_challenge"]["final"]
    table.act(0, Challenge())
    assert (table.view()["played"], table.game.result.ending) == ([], "rounds")
