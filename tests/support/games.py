"""Whole games through the public API, for tests of how the hall is run."""

import httpx

from tests.support.api import Player, Refused, start_game
from tests.support.waiting import wait_until


def play_the_computer(url, turns=None):
    """Play Letterio against the computer, for so many turns or to the end. Returns the view."""
    player = Player.guest(url)
    game = start_game(player, computers=["normal"])

    def is_for_me(view):
        return view["status"] == "finished" or view["to_move"] == view["you"]

    with player.watching(f"/games/{game}") as live:
        view = live.until(is_for_me)
        while view["status"] == "playing" and (turns is None or view["turn"] < turns):
            version = player.move(view)["version"]
            view = live.until(
                lambda seen, least=version: seen["version"] >= least and is_for_me(seen)
            )
    return view


def play_on(player, game, turns):
    """Play so many more turns against the computer, trying again through any outage."""

    def view_of_my_turn():
        view = player.view(game)
        assert view["status"] == "playing"
        return view if view["to_move"] == view["you"] else None

    first = wait_until(lambda: _unless_down(view_of_my_turn), "my turn")["turn"]

    def has_played_enough():
        if view := view_of_my_turn():
            if view["turn"] >= first + turns:
                return view
            player.move(view)
        return None

    return wait_until(lambda: _unless_down(has_played_enough), "play to go on")


def _unless_down(call):
    try:
        return call()
    except httpx.TransportError:
        return None
    except Refused as refusal:
        # A move whose reply was lost may have been stored all the same.
        if refusal.code not in ("unavailable", "stale_turn", "not_your_turn"):
            raise
        return None
