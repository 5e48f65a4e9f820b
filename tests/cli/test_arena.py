import json
import shlex

import pytest
from click.testing import CliRunner

from letterhall_cli.arena import arena
from lexicon_svc.usage import ranks
from tests.support.processes import LETTERHALL, letterhall


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("arena")
    (folder / "words.txt").write_text("\n".join(list(ranks())[:5000]))
    return "--words", str(folder / "words.txt"), "--cache-dir", str(folder)


def report(*arguments):
    result = CliRunner().invoke(arena, [*map(str, arguments), "--json", "--show", "9"])
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_a_match_resumed_on_two_cores_is_the_match_played_whole(files, tmp_path):
    match = "expert", "normal", "--game", "letterpress", "--board", "....,.#..,....", *files
    out = tmp_path / "match.jsonl"
    report(*match, "--games", 2, "--jobs", 1, "--out", out)
    begun = out.read_text()
    resumed = letterhall("arena", *match, "--games", 6, "--jobs", 2, "--out", out, "--show", 9)
    assert (resumed.returncode, resumed.stderr) == (0, "")
    assert out.read_text().startswith(begun)
    assert len(out.read_text().splitlines()) == 1 + 6
    whole = report(*match, "--games", 6, "--jobs", 1)
    assert len(whole["shown"]) == 6
    assert resumed.stdout.startswith("\n".join(whole["shown"]))


@pytest.mark.parametrize(
    "game", [("letterio", "--board", "lantern"), ("letterpress", "--rounds", 3)]
)
def test_solve_as_an_outside_engine_plays_just_as_the_level_does(files, game):
    outside = f"expert:cmd:{shlex.join([*LETTERHALL, 'solve', *files])}"
    match = "greedy", "--game", *game, "--games", 4, "--jobs", 1, *files
    by_command, by_level = (report(player, *match)["players"][0] for player in (outside, "expert"))
    assert by_command["spread"] == by_level["spread"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("expert", "Letterio is for 2 to 4 players"),
        ("expert god", "'god' is no player"),
        ("expert expert --game chess", "--game must be one of"),
        ("expert expert --board round", "`board` must be courtyard"),
        ("expert expert --rounds 3", "Letterio has no option 'rounds'"),
    ],
)
def test_a_bad_match_is_refused_with_its_cause(files, arguments, cause):
    result = CliRunner().invoke(arena, [*arguments.split(), *files])
    assert result.exit_code == 1
    assert cause in result.output
