"""A game keeps the version of the word list that it began with."""

import shutil
from contextlib import contextmanager
from functools import partial
from string import ascii_lowercase

from game_svc.storage import schema
from lexicon_svc.main import Settings, build_server
from tests.game_svc.client import is_over, outcome, seconds_left
from tests.rules.table import across
from tests.support.waiting import wait_until


@contextmanager
def lexicon_with(club, folder, words, down_for=0):
    """Restarts the hall with these words as its list "house", or with no such list."""
    (file := folder / "house.txt").write_text("\n".join(words))
    lists = (f"house={file}",) if words else ()
    server = build_server(Settings(port=0, data_dir=folder, words=lists))
    club.replica.stop()
    club.lexicon.point_at(f"127.0.0.1:{server.start()}")
    club.restart(down_for)
    try:
        yield
    finally:
        server.stop()


def test_games_pause_while_their_word_list_is_missing(own_club, tmp_path, capsys):
    club, words = own_club, [f"{first}x" for first in ascii_lowercase]
    minute = {"clock": {"bank_seconds": 60}}
    with lexicon_with(club, tmp_path, words):
        game, ada, bob = club.start("literati", words="house", **minute)
        untimed, cy, _ = club.start("literati", words="house")
        standard, dan, _ = club.start("literati", **minute)
        club.wait(10)

    # The hall has kept the version that these games use.
    with lexicon_with(club, tmp_path, [], down_for=100):
        assert ada.view(game)["notices"] == []

    shutil.rmtree(tmp_path / "word-lists")
    with lexicon_with(club, tmp_path, [], down_for=100):
        club.wait(3600)
        dan.wait_for(standard, is_over)
        wait_until(lambda: club.rows(schema.games, id=game)[0].leased_until_ms > club.now_ms + 6000)
        with club.lexicon.down():
            club.restart()
            assert ada.view(game)["notices"]
        for view in (ada.view(game), cy.view(untimed)):
            (notice,) = view["notices"]
            assert "paused until the hall has its word list, “house”, again" in notice
        assert seconds_left(bob.view(game)) == [50, 60]
        assert "list=house" in capsys.readouterr().err

    with lexicon_with(club, tmp_path, words):
        club.wait(5)
        view = ada.view(game)
        assert (view["notices"], seconds_left(view)) == ([], [45, 60])
        letter = next(tile for tile in view["rack"] if tile != "?")
        assert seconds_left(ada.act(game, across("H8", letter + "x"))) == [45, 60]
        club.wait(60)
        club.wait_for_stored(game, lambda table: table.is_over)


def test_a_restart_with_an_edited_word_file_resumes_every_game(own_club, tmp_path):
    club = own_club
    hall_with = partial(lexicon_with, club, tmp_path)

    def new_game():
        """In Literati the first rack has a blank, which can follow any of its letters."""
        game, ada, _ = club.start("literati", words="house")
        return game, ada

    def opening(game, player, ending):
        letter = next(tile for tile in player.view(game)["rack"] if tile != "?")
        return outcome(player.act, game, across("H8", letter + ending))

    ending_in = {end: [f"{first}{end}" for first in ascii_lowercase] for end in "xy"}
    with hall_with(ending_in["x"]):
        assert club.anyone.GetWordLists()["names"] == [
            "standard",
            "de",
            "es",
            "fr",
            "house",
            "modern",
            "nl",
        ]
        kept, lost = new_game(), new_game()

    with hall_with(ending_in["y"]):
        assert opening(*kept, "y") == opening(*new_game(), "x") == "not_a_word"
        assert opening(*kept, "x")["notices"] == []

    shutil.rmtree(tmp_path / "word-lists")
    with hall_with(ending_in["y"]):
        assert opening(*lost, "x") == "not_a_word"
        (notice,) = opening(*lost, "y")["notices"]
        assert "now uses the current version" in notice
        assert club.stored(lost[0]).words_hash != club.stored(kept[0]).words_hash
