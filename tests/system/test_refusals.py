"""Each refusal has its status, its code and a message, and leaves the game as it was."""

import pytest

from tests.support.amateur import PASS
from tests.support.api import Player, Refused, start_game
from tests.support.waiting import wait_until
from tests.system.scenes import ACCEPT, CHALLENGE, RESIGN, across, non_word, opening, refusal


@pytest.fixture(scope="module")
def crossword(ada, bob):
    view, _, players = opening(ada, bob)
    return view, *players


@pytest.fixture(scope="module")
def letterpress(ada, bob):
    view, _, players = opening(ada, bob, rules="letterpress", board="plus")
    return view, *players


@pytest.mark.parametrize("token", [None, "wrong", "not a token"])
@pytest.mark.parametrize("step", ["join", "start", "actions"])
def test_a_change_needs_a_token(crossword, token, step):
    view, first, _ = crossword
    with refusal(401, "unauthenticated", leaving=(first, view["id"])):
        Player(first.url, token).post(f"/games/{view['id']}/{step}", **PASS, turn=0, request_id="r")


def test_a_wrong_token_is_not_taken_for_a_watcher(crossword):
    view, first, _ = crossword
    with refusal(401, "unauthenticated"):
        Player(first.url, "wrong").view(view["id"])


@pytest.mark.parametrize("action", [PASS, RESIGN, CHALLENGE])
def test_a_stranger_cannot_act(crossword, cy, action):
    view, first, _ = crossword
    with refusal(403, "forbidden", leaving=(first, view["id"])):
        cy.act(view, action)


def test_a_stranger_can_neither_join_a_full_table_nor_start_it(ada, bob, cy):
    waiting = ada.post("/games", rules="letterio", opponents=["expert"])["id"]
    for game in (waiting, start_game(ada, bob)):
        with refusal(409, "table_full", leaving=(ada, game)):
            cy.post(f"/games/{game}/join")
        with refusal(403, "forbidden", leaving=(ada, game)):
            cy.post(f"/games/{game}/start")


@pytest.mark.parametrize("game", ["a" * 20, "1", "é🙂", "' OR 1=1 --", "x" * 9000])
def test_an_unknown_game_is_not_found(ada, game):
    with refusal(404, "not_found"):
        ada.view(game)
    with refusal(404, "not_found"):
        ada.post(f"/games/{game}/join")
    with refusal(404, "not_found"):
        ada.act({"id": game, "turn": 0}, PASS)


def test_nobody_moves_before_the_start_or_after_the_end(ada, bob):
    view = ada.post("/games", rules="letterio", opponents=["open"])
    with refusal(409, "not_started", leaving=(ada, view["id"])):
        ada.act(view, PASS)
    view = ada.act(ada.view(start_game(ada, bob)), RESIGN)
    for action in (PASS, RESIGN):
        with refusal(409, "game_over", leaving=(bob, view["id"])):
            bob.act(view, action)


def test_a_move_must_be_in_turn_and_for_this_turn(ada, bob):
    view, _, (first, second) = opening(ada, bob)
    with refusal(409, "not_your_turn", leaving=(second, view["id"])):
        second.act(view, PASS)
    first.act(view, PASS)
    for turn in (0, 2):
        with refusal(409, "stale_turn", leaving=(second, view["id"])):
            second.act(view, PASS, turn=turn)
    assert first.act(view, RESIGN, turn=0)["status"] == "finished"


def test_the_next_player_waits_while_a_third_may_challenge(ada, bob, cy):
    def hurry():
        """On a slow machine the five seconds may be over before the pass arrives."""
        view, move, (first, second, third) = opening(ada, bob, cy, challenge="strict")
        view = first.act(view, move)
        try:
            second.act(view, PASS, request_id=view["id"])
        except Refused as refused:
            return refused, view, second, third
        return None

    refused, view, second, third = wait_until(hurry)
    assert (refused.status, refused.code) == (409, "too_soon")
    assert 1 <= int(refused.headers["Retry-After"]) <= 5
    third.act(view, ACCEPT)
    assert second.act(view, PASS, request_id=view["id"])["turn"] == 2


@pytest.mark.parametrize("game", ["crossword", "letterpress"])
def test_a_non_word_is_named(request, game):
    view, first, _ = request.getfixturevalue(game)
    move, word = non_word(view)
    with refusal(422, "not_a_word", leaving=(first, view["id"])) as caught:
        first.act(view, move)
    assert caught.value.error["words"] == [word]
    assert word in caught.value.message


@pytest.mark.parametrize(
    "squares",
    [
        pytest.param([], id="no tiles"),
        pytest.param(["H8"], id="one tile"),
        pytest.param(["A1", "B1"], id="off centre"),
        pytest.param(["H8", "I9"], id="diagonal"),
        pytest.param(["H8", "J8"], id="gap"),
        pytest.param(["H8", "H8"], id="one square twice"),
        pytest.param(["H8", "P8"], id="off the right"),
        pytest.param(["H8", "H16"], id="off the bottom"),
    ],
)
def test_a_misplaced_play_is_refused(crossword, squares):
    view, first, _ = crossword
    with refusal(422, "bad_placement", leaving=(first, view["id"])):
        first.act(view, across(view["rack"][: len(squares)], *squares))


@pytest.mark.parametrize("cells", [[], ["D4"], ["D4", "D4"], ["D4", "A1"], ["D4", "H4"]])
def test_a_letterpress_word_needs_two_distinct_tiles_of_the_board(letterpress, cells):
    view, first, _ = letterpress
    with refusal(422, "bad_placement", leaving=(first, view["id"])):
        first.act(view, {"type": "word", "cells": cells})


@pytest.mark.parametrize("action", [across("QQ"), across("???"), {"type": "swap", "letters": "ZZ"}])
def test_tiles_must_be_held(crossword, action):
    view, first, _ = crossword
    with refusal(422, "tiles_not_held", leaving=(first, view["id"])):
        first.act(view, action)


def test_a_swap_needs_tiles_and_a_bag(crossword, letterpress):
    for (view, first, _), letters in ((crossword, ""), (letterpress, "A")):
        with refusal(422, "swap_not_allowed", leaving=(first, view["id"])):
            first.act(view, {"type": "swap", "letters": letters})


def test_a_played_word_cannot_be_played_again(ada, bob):
    view, move, (first, second) = opening(ada, bob, rules="letterpress")
    view = first.act(view, move)
    with refusal(422, "word_repeated", leaving=(second, view["id"])) as caught:
        second.act(view, move)
    assert view["played"][0] in caught.value.message


def test_a_challenge_needs_a_move_that_can_be_challenged(ada, bob):
    view, move, (first, second) = opening(ada, bob)
    view = first.act(view, move)
    with refusal(422, "nothing_to_challenge", leaving=(second, view["id"])):
        second.act(view, CHALLENGE)
    view, _, (_, second) = opening(ada, bob, challenge="strict")
    with refusal(422, "nothing_to_challenge", leaving=(second, view["id"])):
        second.act(view, CHALLENGE)


@pytest.mark.parametrize(
    "action",
    [
        {},
        {"type": "dance"},
        {"type": "play"},
        {"type": "play", "tiles": [{"at": "H8", "letter": "GO"}]},
        {"type": "play", "tiles": [{"at": "H8", "letter": "ß"}]},
        {"type": "play", "tiles": [{"at": "centre", "letter": "G"}]},
        {"type": "play", "tiles": [{"at": "H" + "9" * 5000, "letter": "G"}]},
        {"type": "play", "tiles": [{"at": "H8", "letter": "G", "blank": "yes"}]},
        {"type": "play", "tiles": [{"at": "H8", "letter": "G"}] * 1000},
        {"type": "word", "cells": ["A1", "B1"]},
        {"type": "swap", "letters": ["A"]},
        {"type": "swap", "letters": "A1"},
        PASS | {"turn": None},
        PASS | {"turn": "0"},
        PASS | {"request_id": None},
        PASS | {"request_id": ""},
        PASS | {"request_id": 7},
        PASS | {"request_id": "r" * 10_000},
    ],
    ids=lambda action: str(action)[:70],
)
def test_a_malformed_action_is_a_bad_request(crossword, action):
    view, first, _ = crossword
    with refusal(400, "bad_request", leaving=(first, view["id"])):
        first.act(view, action)


def test_an_oversized_action_is_too_large(crossword):
    view, first, _ = crossword
    with refusal(413, "too_large", leaving=(first, view["id"])):
        first.act(view, PASS, padding="x" * 2_000_000)
