"""Guests, and a table from its creation to its first turn."""

import pytest

from tests.support.amateur import PASS
from tests.support.api import Player, start_game, without_time
from tests.system.scenes import refusal

PLUS = ["#..#", "....", "....", "#..#"]


def create(host, rules="letterio", opponents=("open",), **options):
    return host.post("/games", rules=rules, opponents=opponents, options=options)


@pytest.mark.parametrize("name", ["Ada", "<b>'Zoë\"</b> 🙂", "עדה", "%s {0} \\"])
def test_a_guest_gets_a_token_and_keeps_their_name_as_text(watcher, name):
    reply = watcher.send("POST", "/guests", json={"name": name})
    assert (reply.status_code, reply.json()["player"]["name"]) == (201, name)
    guest = Player(watcher.url, reply.json()["token"])
    assert guest.get("/me")["player"] == reply.json()["player"]
    assert create(guest)["seats"][0]["name"] == name


@pytest.mark.parametrize("name", ["", "   ", "x" * 1000, "two\nlines"])
def test_an_unfit_name_is_refused(watcher, name):
    with refusal(400, "bad_request"):
        watcher.post("/guests", name=name)


def test_a_table_waits_for_every_seat_and_every_start(ada, bob, watcher):
    body = {"rules": "letterio", "opponents": ["open", "expert"], "options": {}}
    reply = ada.send("POST", "/games", json=body)
    view = reply.json()
    game = view["id"]
    assert reply.status_code == 201
    assert (view["status"], view["turn"], view["you"], view["to_move"]) == ("waiting", 0, 0, None)
    assert [seat["level"] for seat in view["seats"]] == [None, None, "expert"]
    assert [seat["place"] for seat in view["seats"]] == [None] * 3

    steps = [(ada, "start"), (bob, "join"), (bob, "start")]
    views = [view, *(player.post(f"/games/{game}/{step}") for player, step in steps)]
    assert [each["status"] for each in views] == ["waiting"] * 3 + ["playing"]
    assert [each["version"] for each in views] == sorted({each["version"] for each in views})
    assert len(views[-1]["rack"]) == 7
    assert views[-1]["seats"][views[-1]["you"]]["name"] == "Bob"
    assert watcher.view(game)["you"] is None


def test_joining_or_starting_again_changes_nothing(ada, bob):
    game = start_game(ada, bob)
    before = without_time(bob.view(game))
    assert without_time(bob.post(f"/games/{game}/join")) == before
    assert without_time(bob.post(f"/games/{game}/start")) == before


def test_the_first_player_is_drawn_by_lot_and_ids_follow_no_pattern(ada, bob):
    games = [start_game(ada, bob) for _ in range(24)]
    assert {ada.view(game)["you"] for game in games} == {0, 1}
    assert min(map(len, games)) >= 16
    assert all(len(set(characters)) > 4 for characters in zip(*games, strict=True))


def test_one_device_plays_both_seats(ada):
    game = create(ada, "letterpress", ["local"])["id"]
    view = ada.post(f"/games/{game}/start")
    for seat in (0, 1):
        assert (view["status"], view["you"], view["to_move"]) == ("playing", seat, seat)
        view = ada.act(view, PASS)
    assert view["status"] == "finished"


def test_options_may_be_left_out(ada):
    options = ada.post("/games", rules="literati", opponents=["open"])["options"]
    defaults = {"words": "standard", "challenge": "off", "rated": False, "listed": False}
    assert options.items() >= (defaults | {"clock": None}).items()


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        ("letterio", {"words": "standard", "challenge": "strict", "listed": True}),
        ("letterio", {"clock": {"bank_seconds": 5, "increment_seconds": 0}}),
        ("literati", {"clock": {"turn_seconds": 5}, "challenge": "friendly"}),
        ("literati", {"clock": {"turn_seconds": 7 * 24 * 3600}}),
        ("letterpress", {"board": "plus", "letters": "tricky", "repeats": "prefix", "rounds": 50}),
        ("letterpress", {"board": PLUS, "letters": "pairs", "rounds": 1}),
    ],
)
def test_options_come_back_as_given_and_can_be_given_again(ada, rules, options):
    shown = create(ada, rules, **options)["options"]
    assert shown.items() >= options.items()
    assert create(ada, rules, **shown)["options"] == shown


@pytest.mark.parametrize(
    ("board", "tiles"), [("square", 25), ("large", 36), ("huge", 49), ("plus", 33), (PLUS, 12)]
)
def test_a_letterpress_board_has_its_shape(ada, bob, board, tiles):
    view = ada.view(start_game(ada, bob, rules="letterpress", board=board))
    assert sum(mark.isupper() for mark in "".join(view["board"])) == tiles
    assert "".join(view["owners"]).count(".") == tiles


@pytest.mark.parametrize(("rules", "most"), [("letterio", 4), ("literati", 5), ("letterpress", 6)])
def test_each_game_has_its_number_of_seats(ada, rules, most):
    assert len(create(ada, rules, ["open"] * (most - 1))["seats"]) == most
    for count in (0, most):
        with refusal(400, "bad_request"):
            create(ada, rules, ["open"] * count)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"rules": "chess"}, "letterio"),
        ({"opponents": ["grandmaster"]}, "level"),
        ({"opponents": ["local"], "rated": True}, "rated"),
        ({"rules": "letterpress", "opponents": ["local"], "rated": True}, "rated"),
        ({"opponents": ["expert"], "rated": True}, "rated"),
        ({"challenge": "friendly", "rated": True}, "rated"),
        ({"challenge": "double"}, "challenge"),
        ({"words": "klingon"}, "standard"),
        ({"clock": {"turn_seconds": 4}}, "turn_seconds"),
        ({"clock": {"turn_seconds": 7 * 24 * 3600 + 1}}, "turn_seconds"),
        ({"clock": {"bank_seconds": 4, "increment_seconds": 0}}, "bank_seconds"),
        ({"clock": {"bank_seconds": 60, "turn_seconds": 60}}, "clock"),
        ({"clock": {}}, "clock"),
        ({"board": "plus"}, "board"),
        ({"board": PLUS}, "board"),
        ({"rounds": 5}, "rounds"),
        ({"rules": "letterpress", "rounds": 0}, "rounds"),
        ({"rules": "letterpress", "rounds": 51}, "rounds"),
        ({"rules": "letterpress", "letters": "plastic"}, "letters"),
        ({"rules": "letterpress", "repeats": "never"}, "repeats"),
        ({"rules": "letterpress", "board": ["....", "...."]}, "9"),
        ({"rules": "letterpress", "board": ["." * 9] * 9}, "64"),
        ({"rules": "letterpress", "board": ["." * 10]}, "9"),
        ({"rules": "letterpress", "board": ["..#.."] * 3}, "join up"),
        ({"rules": "letterpress", "board": ["abc"] * 3}, "#"),
    ],
)
def test_a_table_that_the_rules_do_not_allow_is_refused_with_the_cause(ada, table, cause):
    with refusal(400, "bad_request") as caught:
        create(ada, **table)
    assert cause in caught.value.message


def test_a_rated_table_seats_no_guest(hall, ada):
    with refusal(403, "forbidden"):
        create(ada, rated=True)
    host = Player.account(hall.url)
    game = create(host, rated=True)["id"]
    with refusal(403, "forbidden", leaving=(host, game)):
        ada.post(f"/games/{game}/join")
