"""A Letterpress table at which the first word may be taken over."""

from tests.game_svc.client import column, refused
from tests.game_svc.test_review import reviewed
from tests.rules.table import cells

GRID = "CATSE DOGRN PINME LUTAB FHWYK"
CAT, TAKE_OVER = cells("A1 B1 C1"), {"type": "take_over"}


def test_a_word_that_was_taken_over_is_told_rated_and_reviewed(club):
    game, ada, bob = club.letterpress(GRID, fair_start=True, rated=True)
    assert ada.act(game, CAT)["may_take_over"]
    assert bob.act(game, "take_over")["story"][-1]["text"] == "You took over CAT and its tiles."
    end = ada.act(game, "resign")
    assert end["story"][1]["text"] == f"{end['seats'][1]['name']} took over CAT and its tiles."
    assert None not in column(end["seats"], "rating_change")
    turns = reviewed(club, game, "turns_done")["turns"]
    assert column(turns, "may_take_over") == [False, True, False]
    assert turns[1]["analysis"]["played"]["action"] == TAKE_OVER


def test_the_computer_takes_over_a_great_word(club):
    game, ada = club.letterpress(GRID, [None, "relaxed"], fair_start=True)
    ada.act(game, cells("A2 B2 A1 B4 D3 E1 E2 C1 D1"))
    view = ada.wait_for(game, lambda view: view["turn"] == 2)
    assert (view["history"][1]["type"], column(view["seats"], "score")) == ("take_over", [0, 9])


def test_a_setup_keeps_the_offer_and_who_begins_each_round(club):
    setup = {"rules": "letterpress", "board": GRID.split(), "rounds_left": 1, "fair_start": True}
    for move in ({"type": "word", "cells": ["A1", "B1", "C1"]}, TAKE_OVER):
        setup = club.anyone.ShowPosition(variation={"setup": setup, "moves": [move]})["setup"]
    assert (setup["scores"], setup["seat"], setup["first_seat"]) == ([0, 3], 0, 1)
    last = club.anyone.ShowPosition(variation={"setup": setup, "moves": [{"type": "pass"}]})
    assert last["view"]["ending"] == "rounds"


def test_a_third_seat_is_refused(club):
    host = club.guest()
    with refused("bad_request", "for two players"):
        host.create("letterpress", ["open", "open"], fair_start=True)
    with refused("bad_request", "for two players"):
        host.SetSeat(
            game_id=host.create("letterpress", ["open"], fair_start=True), seat=2, opponent="open"
        )
    with refused("bad_request", "for two players"):
        host.SetOptions(
            game_id=host.create("letterpress", ["open", "open"]), options={"fair_start": True}
        )
