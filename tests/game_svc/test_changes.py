"""A subscriber who takes changes always has just what a whole view would show."""

import random
from contextlib import ExitStack

import orjson
import pytest

from letterhall import patches, wire
from tests.game_svc.client import Watch, is_over, outcome
from tests.rules.table import across
from tests.support.amateur import choose_move, square
from tests.support.changes import apply_change

RACKS = "CATSERN", "DOGSERN"


class Follower:
    def __init__(self, stack, client, game):
        self.client, self.sizes, self.wholes = client, [], 0
        self._watch = stack.enter_context(Watch(client.replica))
        self._watch.send(subscription=1, player_token=client.token, game_id=game, changes=True)
        self.read()

    def read(self):
        response = self._watch.receive()
        if response.HasField("game"):
            self.view, self.wholes = wire.to_json(response.game), self.wholes + 1
        else:
            (part,) = response.change.parts
            change = orjson.loads(response.change.shared) | patches.decode(part.own)
            self.view = apply_change(self.view, change)
            self.sizes.append(len(orjson.dumps({"change": change})))

    def check(self):
        whole = self.client.view(self.view["id"])
        while self.view["version"] < whole["version"]:
            self.read()
        assert self.view == whole


def nonsense(view):
    """Well placed, and most likely no word."""
    if view["rules"] == "letterpress":
        return {"type": "word", "cells": [square(2, column) for column in range(5)]}
    tiles = [{"at": square(7, 7 + n), "letter": tile} for n, tile in enumerate(view["rack"][:4])]
    return {"type": "play", "tiles": tiles}


def act_at_random(club, followers, rng):
    view = followers[0].view
    actor = next((f for f in followers if view["to_move"] in f.view["your_seats"]), None)
    anyone, chance, game = rng.choice(followers[:-1]), rng.random(), view["id"]
    if chance < 0.1:
        anyone.client.SendChat(game_id=game, text=f"Line {view['version']}")
    elif chance < 0.12:
        outcome(anyone.client.act, game, "resign")
    elif view["open_challenge"] and (chance < 0.5 or not actor):
        outcome(anyone.client.act, game, rng.choice(["challenge", "accept"]))
    else:
        swap = {"type": "swap", "letters": (actor.view.get("rack") or "A")[:2]}
        unusual = rng.choice([swap, nonsense(actor.view), {"type": "pass"}])
        club.wait(6)
        move = unusual if chance > 0.75 else choose_move(actor.view, rng)
        if isinstance(outcome(actor.client.act, game, move), str):
            actor.client.act(game, "pass")


@pytest.mark.parametrize(
    ("rules", "players", "options"),
    [
        ("letterio", 2, {"clock": {"turn_seconds": 600}}),
        ("literati", 3, {"challenge": "strict", "clock": {"bank_seconds": 6000}}),
        ("letterpress", 3, {"challenge": "friendly"}),
        ("letterpress", 2, {"challenge": "strict", "rounds": 6, "rated": True}),
    ],
)
def test_changes_add_up_to_the_whole_view(club, rules, players, options):
    rng = random.Random(rules + str(players))
    game, *people = club.start(rules, players, **options)
    with ExitStack() as stack:
        followers = [Follower(stack, each, game) for each in (*people, club.anyone)]
        for _ in range(30):
            if not is_over(followers[0].view):
                act_at_random(club, followers, rng)
            for follower in followers:
                follower.check()
        for player in people:
            outcome(player.act, game, "resign")
        people[0].Rematch(game_id=game)
        for follower in followers:
            follower.check()
            assert follower.wholes <= 2 < len(follower.sizes)


def test_only_the_player_who_swapped_is_sent_the_letters(club):
    game, ada, bob = club.crossword(*RACKS)
    with ExitStack() as stack:
        followers = [Follower(stack, each, game) for each in (ada, bob, club.anyone)]
        ada.act(game, {"type": "swap", "letters": "CA"})
        for follower in followers:
            follower.check()
        assert [f.view["history"][0].get("letters") for f in followers] == ["CA", None, None]
        assert [f.wholes for f in followers] == [1, 1, 1]


def test_a_shared_device_is_sent_the_secrets_of_one_seat_at_a_time(club):
    game, ada, bob = club.crossword(*RACKS, "PINSERN", players=[None, "local", None])
    with ExitStack() as stack:
        followers = [Follower(stack, each, game) for each in (ada, bob, club.anyone)]
        shown = []
        for player, letters in [(ada, "CA"), (ada, "DO"), (bob, "PI"), (ada, "T")]:
            player.act(game, {"type": "swap", "letters": letters})
            for follower in followers:
                follower.check()
            history = followers[0].view["history"]
            shown.append([entry["letters"] for entry in history if "letters" in entry])
        assert shown == [[], ["CA"], ["CA"], ["DO"]]


def test_the_change_for_a_bingo_down_the_board_is_under_a_kilobyte(club):
    clock = {"bank_seconds": 3600, "increment_seconds": 5}
    game, ada, bob = club.crossword("CANTERS", "DOGSERN", clock=clock, bag="E" * 40)
    with ExitStack() as stack:
        followers = [Follower(stack, each, game) for each in (ada, bob, club.anyone)]
        tiles = [{"at": square(7 + n, 7), "letter": tile} for n, tile in enumerate("CANTERS")]
        club.wait(3)
        ada.act(game, {"type": "play", "tiles": tiles})
        for follower in followers:
            follower.check()
            assert follower.sizes[-1] < 1000


def test_a_new_name_or_a_mute_brings_a_whole_view(club):
    game, ada, bob = club.crossword(*RACKS)
    ada.act(game, across("H8", "CAT"))
    ada.SendChat(game_id=game, text="Beat that")
    with ExitStack() as stack:
        follower = Follower(stack, bob, game)
        ada.UpdateMe(name="Adelaide")
        follower.check()
        assert follower.view["story"][0]["text"].startswith("Adelaide played")
        bob.SetRelation(player_id=ada.id, relation="muted")
        follower.read()
        assert (follower.view["chat"], follower.wholes) == ([], 3)
