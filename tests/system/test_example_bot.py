import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.amateur import short_words
from tests.support.api import Player
from tests.support.processes import environment
from tests.system.scenes import opening

BOT = Path(__file__).parents[2] / "examples" / "bot.py"


@pytest.fixture
def owner(hall):
    account = Player.account(hall.url)
    account.send("PATCH", "/me", json={"bot": True})
    return account


@pytest.fixture
def run_bot(hall, owner, tmp_path):
    """Runs it to its end, and returns what it printed."""
    env = environment(token=owner.post("/me/tokens")["token"]) | {"no_proxy": "*"}
    words = tmp_path / "words.txt"
    words.write_text("\r\n".join(sorted(short_words())).lower(), "utf-8-sig")
    command = [sys.executable, BOT, hall.url, words]
    return lambda *game: subprocess.check_output([*command, *game], env=env, text=True)


def test_the_bot_plays_the_computer_to_the_end(owner, run_bot):
    printed = run_bot()
    (game,) = owner.get("/me/games")["games"]
    assert game["status"] == "finished"
    assert int(re.search(rf"{owner.name} (\d+)", printed)[1]) > 0


def test_the_bot_comes_back_to_a_game_and_accepts_its_last_move(owner, run_bot, ada):
    first = None
    while first is not owner:
        view, _, (first, _) = opening(owner, ada, rules="letterpress", rounds=1, challenge="strict")
    owner.move(view)
    assert ada.move(ada.view(view["id"]))["open_challenge"]["final"]
    run_bot(view["id"])
    assert ada.view(view["id"])["status"] == "finished"
