"""Every replica knows who is here, and who is looking at a game."""

from game_svc.storage.presence import SILENCE_MS, find_here, is_looking
from tests.support.waiting import wait_until

RACKS = "CATSERN", "DOGSERN"


def seen(club, player, game, later_ms=0):
    """Whether they are here, and whether they are looking at the game."""
    with club.engine.begin() as connection:
        now = club.now_ms + later_ms
        here = find_here(connection, [player.id], now) == {player.id}
        return here, is_looking(connection, player.id, game, now)


def test_a_player_is_looking_only_while_that_games_page_is_in_front(club):
    game, ada, bob = club.crossword(*RACKS)
    with ada.watching(game) as page, bob.watching(lobby={}):
        wait_until(lambda: seen(club, ada, game) == (True, True))
        wait_until(lambda: seen(club, bob, game) == (True, False))
        assert club.replica.hall.presence.is_looking_here(ada.id, game)

        page.send(subscription=1, player_token=ada.token, game_id=game, away=True)
        wait_until(lambda: seen(club, ada, game) == (False, False))
        assert not club.replica.hall.presence.is_looking_here(ada.id, game)
    wait_until(lambda: seen(club, bob, game) == (False, False))


def test_one_of_two_pages_may_close_and_a_silent_replicas_word_lapses(club):
    game, ada, _ = club.crossword(*RACKS)
    with ada.watching(game) as kept:
        kept.next()
        with ada.watching(game) as closed, ada.watching(lobby={}):
            closed.next()
        wait_until(lambda: seen(club, ada, game) == (True, True))
        assert seen(club, ada, game, later_ms=SILENCE_MS + 1) == (False, False)
