"""The lobby's presets. Each test has a clock of its own, and so a pool of its own."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.game_svc.client import column, refused


def pair(player, seconds, seats=2, request_id=None, **options):
    options["clock"] = {"turn_seconds": seconds}
    return player.PairPlayer(rules="literati", seats=seats, options=options, request_id=request_id)


def test_pressing_again_gives_the_same_table_and_the_next_player_begins_it(club):
    ada, bob = club.guest(), club.guest()
    table = pair(ada, 601, request_id="first")
    assert (table["status"], table["options"]["listed"]) == ("waiting", True)
    assert pair(ada, 601, request_id="second")["id"] == table["id"]
    assert pair(bob, 602)["id"] != table["id"] != pair(bob, 601, seats=3)["id"]

    game = pair(bob, 601)
    assert (game["id"], game["status"]) == (table["id"], "playing")
    for repeated in ("first", "second"):
        assert pair(ada, 601, request_id=repeated)["id"] == table["id"]


def test_people_who_press_at_once_meet_even_on_two_replicas(club):
    replicas = [club.replica, club.add_replica()]
    players = [club.guest().on(replicas[number % 2]) for number in range(8)]
    with ThreadPoolExecutor(len(players)) as pool:
        games = column(pool.map(lambda player: pair(player, 603), players), "id")
    replicas[1].stop()
    assert [games.count(game) for game in set(games)] == [2] * 4
    assert {club.anyone.view(game)["status"] for game in games} == {"playing"}


def test_a_blocked_pair_wait_apart_and_others_meet_each_in_turn(club):
    ada, bob, cy, dee = (club.guest() for _ in range(4))
    ada.SetRelation(player_id=bob.id, relation="blocked")
    first = pair(ada, 604)["id"]
    club.wait(1)
    second = pair(bob, 604)["id"]
    assert first != second == pair(bob, 604)["id"]
    assert [pair(cy, 604)["id"], pair(dee, 604)["id"]] == [first, second]


def test_only_tables_for_all_comers_are_joined_and_earlier_chat_stays_hidden(club):
    ada, bob, cy = club.guest(), club.account(), club.guest()
    options = {"listed": True, "clock": {"turn_seconds": 605}}
    ada.create("literati", ["open", "expert"], **options)
    ada.CreateGame(rules="literati", opponents=["open"] * 2, options=options, invite=bob.name)
    ada.create("literati", ["open"] * 2, **options | {"listed": False})
    club.wait(1)
    game = ada.create("literati", ["open"] * 2, **options)
    ada.SendChat(game_id=game, text="Anyone?")
    view = pair(cy, 605, seats=3)
    assert (view["id"], view["chat"]) == (game, [])
    assert column(ada.view(game)["chat"], "text") == ["Anyone?"]


def test_a_rated_preset_needs_accounts(club):
    table = pair(club.account(), 606, rated=True)
    with refused("forbidden", "registered"):
        pair(club.guest(), 606, rated=True)
    assert pair(club.account(), 606, rated=True)["id"] == table["id"]


@pytest.mark.parametrize("seats", [0, 1, 2**31 - 1])
def test_a_number_of_seats_that_no_table_has_is_refused(club, seats):
    with refused("bad_request"):
        pair(club.guest(), 607, seats=seats)
