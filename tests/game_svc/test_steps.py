"""A matched computer plays at the step that a player's results point to."""

import pytest

from letterhall.matching import matched_step
from letterhall.runtime.errors import ServiceError
from tests.game_svc.test_people import RACKS, beat
from tests.rules.table import across


def steps_of(player, rules="letterio"):
    return next(each for each in player.GetSteps()["steps"] if each["rules"] == rules)


def computers_of(view):
    return [(seat["level"], seat["matched"]) for seat in view["seats"] if seat["level"]]


def win(club, player, *others):
    """By going out with the first move."""
    racks = ["CAT", *["QZV"] * len(others)]
    game, *_ = club.crossword(*racks, bag="", players=[player, *others])
    assert player.act(game, across("H8", "CAT"))["seats"][0]["place"] == 1
    club.wait(0.001)
    return game


def give_up(club, player, game):
    player.move(player.wait_for(game, lambda view: view["to_move"] == view["you"]))
    player.wait_for(game, lambda view: view["to_move"] == view["you"])
    assert player.act(game, "resign")["status"] == "finished"
    club.wait(0.001)


def test_the_step_is_picked_as_play_begins_and_afresh_for_a_rematch(club):
    ada = club.guest()
    game = ada.create(opponents=["matched"])
    assert computers_of(ada.view(game)) == [("matched", True)]
    win(club, ada, "level-3")
    step = matched_step([(3, 1)])
    assert computers_of(ada.StartGame(game_id=game)) == [(f"level-{step}", True)]
    give_up(club, ada, game)

    lower = matched_step([(3, 1), (step, 0)])
    assert 3 <= lower < step
    shown = steps_of(ada)
    assert (shown["step"], shown["games"]) == (lower, 2)
    assert [(each["game_id"], each["step"]) for each in shown["history"]] == [(game, step)]
    assert computers_of(ada.Rematch(game_id=game)) == [(f"level-{lower}", True)]
    listed = [computers_of(each) for each in ada.ListMyGames()["games"]]
    assert listed[1:] == [[(f"level-{step}", True)], [("level-3", False)]]


def test_each_game_has_its_own_step_and_an_old_name_is_its_step(club):
    ada, bob = club.guest(), club.account()
    win(club, ada, "normal")
    win(club, bob, "level-5")
    assert steps_of(ada) == steps_of(bob)
    assert steps_of(ada)["step"] > 5
    newcomer = {"rules": "letterpress", "step": 3, "games": 0, "history": []}
    assert steps_of(ada, "letterpress") == newcomer
    game, _ = club.start("letterpress", [ada], ["matched", "level-1"])
    assert sorted(computers_of(ada.view(game))) == [("level-1", False), ("level-3", True)]


def test_only_a_finished_game_alone_against_one_step_counts(club):
    ada, bob = club.guest(), club.guest()
    beat(club, ada, bob)
    win(club, ada, "greedy")
    win(club, ada, "level-7", "level-7")
    win(club, ada, bob, "level-7")
    abandoned, _ = club.crossword(*RACKS, players=[ada, "level-1"])
    assert ada.act(abandoned, "resign")["status"] == "abandoned"
    club.crossword(*RACKS, players=[ada, "level-1"])
    ada.LeaveGame(game_id=ada.create(opponents=["matched"]))
    voided = win(club, ada, "level-7")
    assert steps_of(ada)["games"] == 1
    club.admin().VoidGame(game_id=voided)
    assert (steps_of(ada)["games"], steps_of(ada)["step"]) == (0, 3)


def test_several_people_get_the_mean_of_their_steps(club):
    ada, bob = club.guest(), club.guest()
    win(club, ada, "expert")
    game, *_ = club.start("letterio", [ada, bob], ["matched"])
    mean = (steps_of(ada)["step"] + 3) // 2
    assert 3 < mean < steps_of(ada)["step"]
    assert computers_of(bob.view(game)) == [(f"level-{mean}", True)]


def test_a_host_seats_any_step_or_matched_and_nothing_else(club):
    ada = club.guest()
    game = ada.create(opponents=["open"])
    for level in ("level-1", "level-10", "matched"):
        view = ada.SetSeat(game_id=game, seat=1, opponent=level)
        assert computers_of(view) == [(level, level == "matched")]
    for level in ("level-0", "level-11", "level-01"):
        with pytest.raises(ServiceError, match=r"matched, .*level-10\."):
            ada.SetSeat(game_id=game, seat=1, opponent=level)
    with pytest.raises(ServiceError, match="cannot seat the computer"):
        club.account().create(opponents=["matched"], rated=True)
