"""The OpenAPI document describes the routes, all of them, and all that they can reply."""

import re
import subprocess
import sys
from pathlib import Path

import grpc
import pytest

from letterhall_web.api.operations import PREFIX
from letterhall_web.app import create_app
from letterhall_web.backend import Backend
from tests.support.api import DOCUMENTED, OPENAPI, Player, start_game
from tests.support.processes import environment
from tests.system.scenes import RESIGN, opening

ROOT = Path(__file__).parents[2]
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)
# These would leave every later call without a token, or without a seat.
ENDS_THE_SESSION = "^(SignOut|DeleteAccount)"
ENDS_THE_SEAT = "^LeaveGame"


def test_the_document_is_current_and_is_the_one_served(watcher):
    subprocess.run([sys.executable, ROOT / "tools" / "generate_openapi.py", "--check"], check=True)
    assert watcher.get("/openapi.json") == OPENAPI


def test_the_document_has_every_route_and_no_other():
    with grpc.insecure_channel("127.0.0.1:0") as never_called:
        routes = create_app(Backend(never_called)).url_map.iter_rules()
    assert {
        (method, re.sub(r"<(?:.*?:)??(\w+)>", r"{\1}", route.rule.removeprefix(PREFIX)))
        for route in routes
        if route.rule.startswith("/api/")
        for method in route.methods - {"HEAD", "OPTIONS"}
    } == DOCUMENTED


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


@pytest.mark.heavy
@pytest.mark.timeout(900)
@pytest.mark.parametrize("set_up", [waiting_table, game_in_play, finished_game])
def test_schemathesis_finds_no_fault_at_a_real_table(hall, bob, tmp_path, set_up):
    host = Player.guest(hall.url)
    flags = ["--include-path-regex=^/games/", f"--exclude-operation-id-regex={ENDS_THE_SEAT}"]
    game = set_up(host, bob)
    fuzz(host, tmp_path, *flags, "--phases=examples,coverage,fuzzing", game_id=game)
    assert host.view(game)["chat"], "The calls never reached the table."


@pytest.mark.heavy
@pytest.mark.timeout(900)
def test_schemathesis_finds_no_fault_in_any_call(hall, bob, tmp_path):
    player = Player.account(hall.url)
    player.send("PATCH", "/me", json={"bot": True})
    fuzz(player, tmp_path, f"--exclude-operation-id-regex={ENDS_THE_SESSION}", player_id=bob.id)
    fuzz(player, tmp_path, f"--include-operation-id-regex={ENDS_THE_SESSION}")
