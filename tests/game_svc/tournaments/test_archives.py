"""The games of a large tournament come in parts."""

import io
import zipfile

from game_svc.tournaments import downloads
from tests.game_svc.client import refused
from tests.game_svc.tournaments.event import Event


def test_the_parts_hold_each_game_once(club, monkeypatch):
    monkeypatch.setattr(downloads, "GAMES_AN_ARCHIVE", 2)
    event = Event(club, 6, rules="letterpress", rounds=1)
    games = event.games()
    event.play_round()
    event.wait_for_end()

    def download(part):
        return club.anyone.ExportTournament(tournament_id=event.id, file="games.zip", part=part)

    files = [download("1"), download("2")]
    assert files[1]["file_name"] == "Club-night-games-2.zip"
    names = [zipfile.ZipFile(io.BytesIO(file["content"])).namelist() for file in files]
    expected = [f"round-01/board-0{game['board']}-{game['game']}.json" for game in games]
    assert names == [expected[:2], expected[2:]]
    with refused("not_found", "no such part"):
        download("3")
