import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.amateur import PASS, short_words
from tests.support.api import Player
from tests.support.processes import environment

BOT = Path(__file__).parents[2] / "examples" / "bot.py"


@pytest.fixture
def start_bot(hall, tmp_path):
    owner = Player.account(hall.url)
    owner.send("PATCH", "/me", json={"bot": True})
    env = environment(token=owner.post("/me/tokens")["token"]) | {"no_proxy": "*"}
    words = tmp_path / "words.txt"
    words.write_text("\n".join(sorted(short_words())))

    def start(*game):
        command = [sys.executable, BOT, hall.url, words, *game]
        return owner, subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True)

    return start


def test_the_bot_plays_the_computer_to_the_end(start_bot):
    owner, bot = start_bot()
    printed = bot.communicate()[0]
    assert bot.returncode == 0
    (game,) = owner.get("/me/games")["games"]
    assert game["status"] == "finished"
    assert int(re.search(rf"{owner.name} (\d+)", printed)[1]) > 0


def test_the_bot_takes_a_seat_at_a_table_with_challenges(start_bot, ada):
    options = {"rounds": 2, "challenge": "strict"}
    game = ada.post("/games", rules="letterpress", opponents=["open"], options=options)["id"]
    ada.post(f"/games/{game}/start")
    _, bot = start_bot(game)
    with ada.watching(f"/games/{game}") as live:
        while (view := live.receive()["game"])["status"] != "finished":
            challenge = view["open_challenge"]
            if challenge and challenge["final"] and view["you"] in challenge["undecided"]:
                ada.act(view, {"type": "accept"})
            elif view["to_move"] == view["you"]:
                ada.move(view) if view["turn"] > 1 else ada.act(view, PASS)
    bot.communicate()
    assert bot.returncode == 0
    assert view["seats"][1 - view["you"]]["bot"]
