"""Each game from its first move to its last, through all four services."""

import pytest

from tests.support.amateur import PASS
from tests.support.api import start_game
from tests.system.scenes import ACCEPT, refusal


def play_out(game, watcher, *players, on_turn=lambda player, view: None):
    by_seat = {player.view(game)["you"]: player for player in players}
    with watcher.watching(f"/games/{game}") as live:
        least = 0
        while (seen := live.until(lambda v, n=least: v["version"] >= n))["status"] == "playing":
            challenge = seen["open_challenge"]
            if challenge and challenge["final"]:
                waiting = [by_seat[seat] for seat in challenge["undecided"] if seat in by_seat]
                least = waiting[0].act(seen, ACCEPT)["version"] if waiting else least
            elif player := by_seat.get(seen["to_move"]):
                view = player.view(game)
                on_turn(player, view)
                least = player.move(view)["version"]
    assert seen["status"] == "finished"
    assert len(seen["history"]) == seen["turn"]
    scores = [seat["score"] for seat in seen["seats"]]
    places = [1 + sum(other > score for other in scores) for score in scores]
    assert [seat["place"] for seat in seen["seats"]] == places
    return seen


def points_of(view, seat):
    return sum(entry["score"] for entry in view["history"] if entry["seat"] == seat)


@pytest.mark.parametrize(
    ("rules", "tiles", "computers", "options"),
    [
        ("letterio", 105, ["expert"], {}),
        ("literati", 108, ["normal", "relaxed"], {"clock": {"turn_seconds": 600}}),
        ("letterio", 105, ["expert"], {"challenge": "strict"}),
    ],
)
def test_a_crossword_ends_with_every_tile_and_point_accounted_for(
    ada, watcher, rules, tiles, computers, options
):
    def swap_from_an_empty_bag(player, view):
        if not view["bag"]:
            with refusal(422, "swap_not_allowed"):
                player.act(view, {"type": "swap", "letters": view["rack"][0]})

    game = start_game(ada, rules=rules, computers=computers, **options)
    end = play_out(game, watcher, ada, on_turn=swap_from_an_empty_bag)
    racks = [seat["rack"] for seat in end["seats"]]
    laid = sum(mark != "." for mark in "".join(end["board"]))
    assert laid + end["bag"] + len("".join(racks)) == tiles
    worth = [sum(end["values"].get(tile, 0) for tile in rack) for rack in racks]
    for number, seat in enumerate(end["seats"]):
        settled = -worth[number] if racks[number] else sum(worth)
        assert seat["score"] == points_of(end, number) + settled
    own = ada.view(game)
    assert own["rack"] == racks[own["you"]]


def test_two_people_and_the_computer_play_letterpress_on_the_plus(ada, bob, watcher):
    game = start_game(ada, bob, rules="letterpress", computers=["expert"], board="plus")
    end = play_out(game, watcher, ada, bob)
    owners = "".join(end["owners"])
    assert [seat["score"] for seat in end["seats"]] == [owners.count(digit) for digit in "012"]
    assert end["played"] == [word for entry in end["history"] for word in entry["words"]]


def test_fixed_rounds_of_letterpress_count_the_tiles_taken(ada, watcher):
    game = start_game(ada, rules="letterpress", computers=["normal"], rounds=3)
    end = play_out(game, watcher, ada)
    assert (end["turn"], end["ending"]) == (6, "rounds")
    assert [seat["score"] for seat in end["seats"]] == [points_of(end, seat) for seat in (0, 1)]


@pytest.mark.parametrize("rules", ["letterio", "literati", "letterpress"])
def test_master_makes_its_move(ada, rules):
    game = start_game(ada, rules=rules, computers=["master"])
    view = ada.view(game)
    if view["you"] == 0:
        ada.act(view, PASS)
    with ada.watching(f"/games/{game}") as live:
        view = live.until(lambda seen: seen["turn"] > 1 - seen["you"])
    assert view["history"][-1]["type"] in ("play", "word", "swap")
