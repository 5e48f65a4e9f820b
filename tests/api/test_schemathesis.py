"""Schemathesis against a running hall. It is the longest heavy file, so its name sorts early."""

import subprocess
import sys
from pathlib import Path

import pytest

from letterhall_web.api.operations import PREFIX
from tests.support.api import Player, start_game
from tests.support.processes import Hall, environment
from tests.system.scenes import RESIGN, opening

pytestmark = [pytest.mark.heavy, pytest.mark.timeout(900)]

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)
# These would leave every later call without a token, or without a seat.
ENDS_THE_SESSION = "^(SignOut|DeleteAccount)"
ENDS_THE_SEAT = "^LeaveGame"


@pytest.fixture(scope="module")
def hall(tmp_path_factory, with_ai_cache):
    """Its own, so that no other test meets what the fuzzing leaves behind."""
    folder = with_ai_cache(tmp_path_factory.mktemp("fuzzed") / "data").parent
    with Hall(folder, "--no-rate-limits") as running:
        yield running


def fuzz(player, folder, *flags, **parameters):
    settings = "".join(f'{name} = "{value}"\n' for name, value in parameters.items())
    (folder / "schemathesis.toml").write_text(f"[parameters]\n{settings}")
    command = [Path(sys.executable).with_name("schemathesis"), "run"]
    command += [f"{player.url}{PREFIX}/openapi.json", f"--checks={CHECKS}", *flags]
    command += ["--seed=1", "--max-examples=25", "--suppress-health-check=all"]
    command += ["--request-timeout=60", f"--header=Authorization: Bearer {player.token}"]
    env = environment() | {"no_proxy": "*"}
    result = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def waiting_table(host, _guest):
    return host.post("/games", rules="letterpress", opponents=["open", "open"])["id"]


def game_in_play(host, _guest):
    return start_game(host, rules="literati", computers=["relaxed"] * 2, challenge="friendly")


def finished_game(host, guest):
    view, move, (first, second) = opening(host, guest)
    return second.act(first.act(view, move), RESIGN)["id"]


@pytest.mark.parametrize("set_up", [waiting_table, game_in_play, finished_game])
def test_schemathesis_finds_no_fault_at_a_real_table(hall, tmp_path, set_up):
    host = Player.guest(hall.url)
    flags = ["--include-path-regex=^/games/", f"--exclude-operation-id-regex={ENDS_THE_SEAT}"]
    game = set_up(host, Player.guest(hall.url))
    fuzz(host, tmp_path, *flags, "--phases=examples,coverage,fuzzing", game_id=game)
    assert host.view(game)["chat"], "The calls never reached the table."


def test_schemathesis_finds_no_fault_in_any_call(hall, tmp_path):
    player, other = Player.account(hall.url), Player.guest(hall.url)
    player.send("PATCH", "/me", json={"bot": True})
    fuzz(player, tmp_path, f"--exclude-operation-id-regex={ENDS_THE_SESSION}", player_id=other.id)
    fuzz(player, tmp_path, f"--include-operation-id-regex={ENDS_THE_SESSION}")
