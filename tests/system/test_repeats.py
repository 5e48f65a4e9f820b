"""A request id belongs to its player. A repeat succeeds again and changes nothing."""

import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.amateur import PASS
from tests.support.api import Refused, without_time
from tests.system.scenes import RESIGN, non_word, opening, refusal

TABLE = {"rules": "letterio", "opponents": ["open"]}


@pytest.fixture
def once():
    return {"request_id": uuid.uuid4().hex}


def test_a_repeated_move_succeeds_however_far_the_game_has_gone(ada, bob, once):
    view, move, (first, second) = opening(ada, bob)
    after = without_time(first.act(view, move, **once))
    assert without_time(first.act(view, move, **once)) == after
    end = second.act(after, RESIGN)
    repeated = first.act(view, move, **once)
    assert (repeated["version"], repeated["history"]) == (end["version"], end["history"])


def test_repeats_that_race_all_succeed_and_apply_once(ada, bob, once):
    view, move, (first, _) = opening(ada, bob)
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: first.act(view, move, **once), range(8)))
    assert {(reply["turn"], reply["version"]) for reply in replies} == {(1, view["version"] + 1)}


def test_of_different_requests_for_one_turn_one_succeeds(ada, bob):
    view, move, (first, _) = opening(ada, bob)

    def outcome(action):
        try:
            return first.act(view, action)["status"]
        except Refused as refused:
            return refused.code

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(outcome, [move, PASS] * 4)) == ["playing"] + ["stale_turn"] * 7


def test_an_id_with_another_body_is_refused(ada, bob, once):
    view, move, (first, second) = opening(ada, bob)
    view = second.act(first.act(view, PASS, **once), PASS)
    for action in (move | {"turn": 0}, move, PASS):
        with refusal(409, "request_reused", leaving=(first, view["id"])):
            first.act(view, action, **once)


def test_two_players_may_choose_the_same_id(ada, bob, once):
    view, _, (first, second) = opening(ada, bob)
    assert second.act(first.act(view, PASS, **once), PASS, **once)["turn"] == 2
    once["request_id"] += "-table"
    assert ada.post("/games", **TABLE, **once)["id"] != bob.post("/games", **TABLE, **once)["id"]


def test_a_refusal_does_not_use_up_its_id(ada, bob, once):
    view, move, (first, _) = opening(ada, bob)
    with refusal(422, "not_a_word"):
        first.act(view, non_word(view)[0], **once)
    assert first.act(view, move, **once)["turn"] == 1


def test_creating_a_game_is_repeatable_with_an_id_and_not_without(ada, once):
    replies = [ada.send("POST", "/games", json=TABLE | once) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [201, 201]
    assert replies[0].json()["id"] == replies[1].json()["id"]
    with refusal(409, "request_reused"):
        ada.post("/games", **TABLE | {"rules": "literati"}, **once)
    assert ada.post("/games", **TABLE)["id"] != ada.post("/games", **TABLE)["id"]
