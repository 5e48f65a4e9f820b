"""Whole games through the public API, for tests of how the hall is run."""

from tests.support.api import Player, start_game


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
