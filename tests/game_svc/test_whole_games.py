"""Each game, from the first Start to its export, between people and against the computer."""

import json

import pytest

from letterhall import gcg
from tests.game_svc.client import column, is_over

GAMES = ["letterio", "literati", "letterpress", "classic"]


def play_out(game, players):
    with players[0].watching(game) as live:
        view = live.next()
        by_seat = {player.view(game)["you"]: player for player in players}
        while not is_over(view):
            version = view["version"] + 1
            if mover := by_seat.get(view["to_move"]):
                version = mover.move(mover.view(game))["version"]
            view = live.until(lambda seen, least=version: seen["version"] >= least)
    return view


# The random tables replay whole games from both databases.
@pytest.mark.parametrize("club", ["sqlite"], indirect=True)
@pytest.mark.parametrize("rules", GAMES)
def test_two_people_and_the_computer_play_to_the_end(club, rules):
    game, *players = club.start(rules, 2, ["normal"])
    view = play_out(game, players)

    scores = column(view["seats"], "score")
    assert view["status"] == "finished"
    assert column(view["seats"], "place") == [1 + sum(s > own for s in scores) for own in scores]
    assert {entry["seat"] for entry in view["history"] if entry["words"]} == {0, 1, 2}

    exported = club.anyone.ExportGame(game_id=game)
    if rules == "letterpress":
        record = json.loads(exported["content"])
        assert exported["file_name"] == f"{game}.json"
        assert (record["history"], record["board"]) == (view["history"], view["board"])
        assert column(record["seats"], "score") == scores
    else:
        assert exported["file_name"] == f"{game}.gcg"
        assert list(gcg.read_gcg(exported["content"].decode()).final_scores) == scores
