"""A game keeps the version of the word list that it began with."""

import shutil
from contextlib import contextmanager
from string import ascii_lowercase

from lexicon_svc.main import Settings, build_server
from tests.game_svc.client import outcome
from tests.rules.table import across


def test_a_restart_with_an_edited_word_file_resumes_every_game(own_club, tmp_path):
    club, file = own_club, tmp_path / "house.txt"

    @contextmanager
    def hall_with(words):
        file.write_text("\n".join(words))
        server = build_server(Settings(port=0, data_dir=tmp_path, words=(f"house={file}",)))
        club.lexicon.point_at(f"127.0.0.1:{server.start()}")
        club.restart()
        try:
            yield
        finally:
            server.stop()

    def new_game():
        """In Literati the first rack has a blank, which can follow any of its letters."""
        game, ada, _ = club.start("literati", words="house")
        return game, ada

    def opening(game, player, ending):
        letter = next(tile for tile in player.view(game)["rack"] if tile != "?")
        return outcome(player.act, game, across("H8", letter + ending))

    ending_in = {end: [f"{first}{end}" for first in ascii_lowercase] for end in "xy"}
    with hall_with(ending_in["x"]):
        assert club.anyone.GetWordLists()["names"] == ["standard", "house"]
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
