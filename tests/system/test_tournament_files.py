"""A tournament's standings, results and games, downloaded as a spreadsheet's user would."""

import csv
import io
import zipfile

import pytest

from tests.support.api import Player, Refused

FORMULAS = ("=1+1", "+SUM(A1)", "-2+3", "@A1", "\uff1d1+1")
PLAIN = 'Zoë "Z", Jr; a=b'


@pytest.fixture(scope="module")
def event(hall):
    """Seven players in round 1: a game played, one entered, one in play, and a bye."""
    director = Player.account(hall.url)
    made = director.post("/tournaments", name="../Soirée 1", rules="letterio", format="swiss")
    path = f"/tournaments/{made['id']}"
    people = [Player.guest(hall.url, name) for name in (*FORMULAS, PLAIN, "Last")]
    for player in people:
        player.post(f"{path}/join")
    played, _, running, _ = director.post(f"{path}/start")["pairings"][0]
    by_id = {player.id: player for player in people}
    for player_id in (*played["players"], *running["players"]):
        game = played if player_id in played["players"] else running
        by_id[player_id].post(f"/games/{game['game']}/start")
    first, second = (by_id[each] for each in played["players"])
    first.move(first.view(played["game"]))
    second.act(second.view(played["game"]), {"type": "resign"})
    director.post(f"{path}/result", round=1, board=2, scores=[-5, 300])
    return director.get(path)


@pytest.fixture
def download(hall, event):
    return lambda name: Player(hall.url).send("GET", f"/tournaments/{event['id']}/export/{name}")


def rows_of(reply):
    """What is not in quotes is read as a number."""
    assert reply.content.startswith(b"\xef\xbb\xbf")
    text = io.StringIO(reply.content.decode("utf-8-sig"), newline="")
    return list(csv.DictReader(text, quoting=csv.QUOTE_NONNUMERIC))


def test_the_standings_keep_names_as_text_and_spreads_as_numbers(download, event):
    reply = download("standings.csv")
    assert "filename*=UTF-8''Soir%C3%A9e-1-standings.csv" in reply.headers["Content-Disposition"]
    rows = rows_of(reply)
    names = {line["player"]["name"] for line in event["standings"]}
    assert "=1+1" in names
    assert {row["player"] for row in rows} == {
        name if name in (PLAIN, "Last") else f"'{name}" for name in names
    }
    assert [(row["id"], row["place"], row["wins"], row["spread"]) for row in rows] == [
        (line["player"]["id"], line["place"], line["wins"], line["spread"])
        for line in event["standings"]
    ]
    assert rows[-1]["spread"] == -305


def test_the_results_have_a_line_for_each_board(download):
    rows = rows_of(download("results.csv"))
    assert [row["outcome"] for row in rows] == ["resigned", "entered", "playing", "bye"]
    _, entered, running, bye = rows
    assert (entered["first_score"], entered["second_score"], entered["margin"]) == (-5, 300, 305)
    assert entered["winner"] == entered["second"]
    assert (running["winner"], running["margin"]) == ("", "")
    assert (bye["winner"], bye["second"], bye["game"]) == (bye["first"], "", "")
    names = {row[key] for row in rows for key in ("first", "second", "winner")}
    assert {name for name in names if not name.startswith("'")} == {PLAIN, "Last", ""}


def test_the_archive_has_the_games_that_have_ended_and_no_rack_of_another(hall, download, event):
    game = event["pairings"][0][0]["game"]
    with zipfile.ZipFile(io.BytesIO(download("games.zip").content)) as archive:
        [name] = archive.namelist()
        assert name == f"round-01/board-01-{game}.gcg"
        assert archive.read(name) == Player(hall.url).send("GET", f"/games/{game}/export").content


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("games.tar", "The files are"),
        ("games.zip?part=2", "no such part"),
        ("games.zip?part=-1", "no such part"),
    ],
)
def test_a_file_that_there_is_not(download, name, words):
    with pytest.raises(Refused, match=f"404 not_found: .*{words}"):
        download(name)
