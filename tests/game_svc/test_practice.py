"""A player's missed turns come back until they are solved."""

from game_svc.model.clock import SECOND
from game_svc.review.practice import PUT_OFF_MS
from game_svc.storage import schema
from letterhall.rules import action_to_json
from tests.game_svc.client import refused
from tests.game_svc.test_review import reviewed
from tests.rules.table import across
from tests.support.waiting import wait_until

RACKS = "JUKEBOX", "DOGSERN"
WEAK = action_to_json(across("H8", "BO"))


def missed_bingo(club):
    game, ada, bob = club.crossword(*RACKS)
    ada.act(game, across("H8", "BE"))
    bob.act(game, "resign")
    return game, ada, bob


def pile(player):
    def if_searched():
        reply = player.GetPractice()
        return not reply["searching"] and reply

    reply = wait_until(if_searched, "the search for misses")
    return reply["game_id"], reply["due"], reply["later"], reply["solved"]


def test_a_miss_is_found_unasked_and_comes_back_until_it_is_solved(club):
    game, ada, bob = missed_bingo(club)
    assert pile(ada) == (game, 1, 0, 0)
    assert pile(bob) == (None, 0, 0, 0)
    best = reviewed(club, game)["turns"][0]["analysis"]["best"][0]["action"]

    assert not ada.PractiseTurn(game_id=game, turn=0, action=WEAK)["solved"]
    assert pile(ada) == (game, 1, 0, 0)

    assert ada.PractiseTurn(game_id=game, turn=0) == {"analysis": None, "solved": False}
    assert pile(ada) == (None, 0, 1, 0)
    with refused("not_found", "not waiting"):
        ada.PractiseTurn(game_id=game, turn=0, action=best)

    club.restart(down_for=PUT_OFF_MS // SECOND)
    assert pile(ada) == (game, 1, 0, 0)
    assert ada.PractiseTurn(game_id=game, turn=0, action=best)["solved"]
    assert pile(ada) == (None, 0, 0, 1)


def test_only_ones_own_misses_are_practised_and_only_with_words(club):
    game, ada, bob = missed_bingo(club)
    pile(ada)
    for player, game_id, turn in ((bob, game, 0), (ada, game, 1), (ada, game, -1), (ada, "x", 0)):
        with refused("not_found"):
            player.PractiseTurn(game_id=game_id, turn=turn, action=WEAK)
    with refused("not_a_word"):
        ada.PractiseTurn(game_id=game, turn=0, action=action_to_json(across("H8", "JKX")))


def test_a_game_without_a_move_is_not_searched_for_ever(club):
    game, ada, _ = club.crossword(*RACKS)
    ada.act(game, "resign")
    assert not ada.GetPractice()["searching"]


def test_a_deleted_player_has_no_practice(club):
    (before, ada, _), (after, cy, _) = missed_bingo(club), missed_bingo(club)
    assert pile(ada)[0] == before
    for player in (ada, cy):
        player.DeleteAccount()
    reviewed(club, after)
    assert [club.rows(schema.practice, game_id=game) for game in (before, after)] == [[], []]
