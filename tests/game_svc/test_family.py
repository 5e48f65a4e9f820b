"""The family setting, from an administrator's call to what the real computer plays and suggests."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice, product
from string import ascii_uppercase

import pytest

from game_svc.club.family import MAX_WORDS
from game_svc.storage import schema
from letterhall.runtime.errors import ServiceError
from tests.game_svc.client import refused
from tests.game_svc.test_review import reviewed, times_analysed
from tests.support.waiting import wait_until

# Its only word of seven letters is coarse, though not offensive.
COARSE = "JACKASS"
HARMLESS = "QUICKLY"


@pytest.fixture(scope="module")
def owner(club):
    return club.admin()


@pytest.fixture
def admin(owner):
    owner.SetFamily(on=False, remove=owner.GetFamily()["family"]["words"])
    return owner


def words_in(moves):
    return {word for move in moves for word in move["words"]}


def hinted(club, rack):
    game, player = club.crossword(rack, "DOGSERN", players=[None, "expert"])

    def once_ready():
        try:
            return player.GetHint(game_id=game)["moves"]
        except ServiceError as error:
            if error.code != "unavailable":  # The computer is still taking the words in.
                raise

    return words_in(wait_until(once_ready, "a hint"))


def opening_of(club, level, rack):
    game, player = club.crossword("DOGSERN", rack, players=[None, level])
    player.act(game, "pass")
    return player.wait_for(game, lambda view: view["turn"] == 2)["history"][1]["words"]


def test_the_setting_keeps_coarse_and_added_words_from_moves_and_hints(club, admin):
    admin.SetFamily(add=[HARMLESS.lower()])
    for word in (COARSE, HARMLESS):
        assert word in hinted(club, word)
        assert opening_of(club, "expert", word) == [word]
    admin.SetFamily(on=True)
    for word in (COARSE, HARMLESS):
        assert word not in hinted(club, word)
        assert opening_of(club, "expert", word) != [word]
    admin.SetFamily(remove=[HARMLESS])
    assert HARMLESS in hinted(club, HARMLESS)


def test_a_stored_review_is_made_again_without_what_the_hall_now_avoids(club, admin):
    game, ada, bob = club.crossword(COARSE, HARMLESS)
    ada.act(game, "pass")
    bob.act(game, "pass")
    ada.act(game, "resign")

    def suggested():
        turns = reviewed(club, game)["turns"][:2]
        return words_in(move for turn in turns for move in turn["analysis"]["best"])

    assert {COARSE, HARMLESS} <= suggested()
    admin.SetFamily(on=True)
    assert {COARSE, HARMLESS} & suggested() == {HARMLESS}
    admin.SetFamily(add=[HARMLESS])
    assert suggested().isdisjoint({COARSE, HARMLESS})
    club.wait_for_no_row(schema.jobs, key=game)
    asked = times_analysed(club, game)
    club.restart()
    assert suggested().isdisjoint({COARSE, HARMLESS})
    assert times_analysed(club, game) == asked


def test_a_bad_word_or_one_too_many_changes_nothing(club, admin):
    for word in ("", "a", "two words", "<b>", "4th", "x" * 26, "nul\0"):
        with refused("bad_request", "is not a word of 2 to 25 letters"):
            admin.SetFamily(on=True, add=["fine", word])
    assert admin.GetFamily()["family"] == {"on": False, "words": []}
    most = list(map("".join, islice(product(ascii_uppercase, repeat=3), MAX_WORDS)))
    admin.SetFamily(add=most)
    with refused("bad_request", "at most"):
        admin.SetFamily(on=True, add=["extra"])
    assert admin.GetFamily()["family"] == {"on": False, "words": most}


def test_words_added_at_once_are_all_kept_and_each_change_is_logged(club, admin):
    words = ["ÉTÉ", "ONE", "THREE", "TWO"]
    before = len(club.rows(schema.admin_log))
    with ThreadPoolExecutor(len(words)) as pool:
        list(pool.map(lambda word: admin.SetFamily(add=[word.lower()]), words))
    admin.SetFamily(on=False, add=words)
    assert admin.GetFamily()["family"]["words"] == sorted(words)
    assert len(club.rows(schema.admin_log)) == before + len(words)
