"""Positions that several system tests need, reached through the API alone."""

import random
from contextlib import contextmanager
from itertools import permutations

import pytest

from tests.support.amateur import PASS, choose_move, short_words, square
from tests.support.api import Refused, in_turn_order, start_game, without_time

RESIGN, CHALLENGE, ACCEPT = {"type": "resign"}, {"type": "challenge"}, {"type": "accept"}


def opening(*players, rules="letterio", **options):
    """A new game whose first player has a word: the view, that word, and the players in order."""
    while True:
        game = start_game(*players, rules=rules, **options)
        ordered = in_turn_order(game, *players)
        view = ordered[0].view(game)
        if (move := choose_move(view, random.Random(0))) != PASS:
            return view, move, ordered


def across(letters, *squares):
    """A play of tiles as a rack shows them, a blank as Q, by default from the centre."""
    squares = squares or [square(7, 7 + offset) for offset in range(len(letters))]
    tiles = [
        {"at": at, "letter": "Q", "blank": True} if letter == "?" else {"at": at, "letter": letter}
        for at, letter in zip(squares, letters, strict=True)
    ]
    return {"type": "play", "tiles": tiles}


def non_word(view):
    """An opening move that is well placed but no word, and what it spells."""
    if view["rules"] == "letterpress":
        tiles = [(square(2, column), letter) for column, letter in enumerate(view["board"][2])]
    else:
        tiles = [(held, held.replace("?", "Q")) for held in view["rack"]]
    for chosen in permutations(tiles, 4):
        parts, letters = zip(*chosen, strict=True)
        if (word := "".join(letters)) not in short_words():
            is_letterpress = view["rules"] == "letterpress"
            return {"type": "word", "cells": parts} if is_letterpress else across(parts), word
    raise AssertionError("Every order of these tiles is a word.")


@contextmanager
def refusal(status, code, *, leaving=None):
    """Expects this refusal. `leaving` is a player and a game whose view must stay as it was."""
    before = leaving and without_time(leaving[0].view(leaving[1]))
    with pytest.raises(Refused) as caught:
        yield caught
    assert (caught.value.status, caught.value.code) == (status, code)
    assert caught.value.message.endswith(".")
    assert before == (leaving and without_time(leaving[0].view(leaving[1])))
