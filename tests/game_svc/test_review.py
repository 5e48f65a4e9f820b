"""Reviews, hints, definitions and exports: all that could give a word or a rack away."""

import pytest

from game_svc.storage import schema
from letterhall.rules import Swap, action_to_json
from letterhall.runtime.errors import ServiceError
from letterhall.v1.ai_pb2 import AnalyseResponse, AnalyseTurnRequest, AnalyseTurnResponse
from tests.game_svc.client import column, refused
from tests.rules.table import across, cells
from tests.support.waiting import wait_until

RACKS = "RETAINS", "DOGSERN"
GRID = "CATSE DOGRN PINME LUTAB FHWYK"


def reviewed(club, game, stage="turns_refined"):
    def if_done():
        review = club.anyone.GetReview(game_id=game)["review"]
        return review[stage] == review["turns_total"] and review

    return wait_until(if_done, "the review")


def times_analysed(club, game):
    return [r.view.id for r in club.ai.requests("AnalyseTurn", AnalyseTurnRequest)].count(game)


def short_game(club):
    game, ada, bob = club.crossword(*RACKS)
    ada.act(game, across("H8", "AT"))
    bob.act(game, Swap("DG"))
    ada.act(game, "resign")
    return game


@pytest.mark.parametrize("call", ["GetReview", "ExportGame"])
def test_nothing_that_shows_racks_is_served_before_the_end(club, call):
    game, ada, *_ = club.crossword(*RACKS, RACKS[1])
    ada.act(game, "pass")
    ada.act(game, "resign")
    for unfinished in (game, ada.create()):
        with refused("forbidden", "once the game is over"):
            getattr(ada, call)(game_id=unfinished)
    with refused("forbidden"):
        ada.TryMove(game_id=game, turn=0, action={"type": "pass"})


def test_a_review_shows_every_rack_finds_the_miss_and_is_computed_once(club):
    game = short_game(club)
    review = reviewed(club, game, "turns_done")
    first, swap, resignation = review["turns"]
    assert (review["turns_total"], first["racks"], swap["scores"]) == (2, list(RACKS), [2, 0])
    assert len(first["analysis"]["best"][0]["action"]["tiles"]) == 7
    assert first["analysis"]["cost"] > 20
    assert resignation["analysis"] is None
    assert review["seats"][0]["biggest_misses"] == [0]

    review, asked = reviewed(club, game), times_analysed(club, game)
    club.restart()
    with club.ai.down():
        assert reviewed(club, game) == review
    assert times_analysed(club, game) == asked


def test_quick_figures_are_shown_while_they_are_refined(club):
    game = short_game(club)
    with club.ai.holding("Analyse") as arrival:
        quick = reviewed(club, game, "turns_done")
        arrival()
        club.replica.stop()
    assert (quick["turns_refined"], quick["seats"][0]["luck"]) == (0, None)
    assert quick["turns"][0]["analysis"]["cost"] > 20
    assert not quick["turns"][0]["analysis"]["refined"]

    club.wait(6)
    club.restart()
    review = reviewed(club, game)
    first = review["turns"][0]["analysis"]
    assert first["refined"]
    assert first["played"]["win_chance"] < first["best"][0]["win_chance"]
    # A fine rack, badly used.
    assert review["seats"][0]["luck"] == first["luck"] > 0
    assert review["seats"][0]["cost"] == first["cost"] > 0


def test_a_turn_that_cannot_be_refined_keeps_its_quick_figures(club):
    game = short_game(club)
    with club.ai.refusing("Analyse", ServiceError("bad_request", "No such position.")):
        first = reviewed(club, game)["turns"][0]["analysis"]
    assert (first["cost"] > 20, first["refined"]) == (True, False)


def test_each_turn_has_the_swap_limit_of_its_time(club):
    game, ada, bob = club.crossword(*RACKS, bag="E" * 7)
    limit = ada.view(game)["swap_limit"]
    ada.act(game, across("H8", "RETAINS"))
    bob.act(game, "resign")
    assert [turn["swap_limit"] for turn in reviewed(club, game)["turns"]] == [limit, 0]
    assert limit > 0


def test_trying_a_move_never_contradicts_the_stored_turn(club):
    game = short_game(club)
    stored = reviewed(club, game)["turns"][0]["analysis"]
    best = stored["best"][0]["action"]
    with club.ai.down():
        for action in (best, best | {"tiles": best["tiles"][::-1]}):
            tried = club.anyone.TryMove(game_id=game, turn=0, action=action)["analysis"]
            assert (tried["verdict"], tried["played"]) == ("best", stored["best"][0])
        again = club.anyone.TryMove(game_id=game, turn=0, action=stored["played"]["action"])
    assert again["analysis"] == stored
    assert club.anyone.TryMove(game_id=game, turn=0, action={"type": "pass"})["analysis"]["refined"]


def test_a_review_shows_its_progress_and_goes_on_after_a_restart(club):
    game = short_game(club)
    with club.ai.holding("AnalyseTurn") as arrival:
        begun = club.anyone.GetReview(game_id=game)["review"]
        assert (begun["turns_done"], len(begun["turns"])) == (0, 3)
        arrival()
        club.replica.stop()
    club.wait(6)
    club.restart()
    club.wait_for_no_row(schema.jobs, key=game)
    assert len(club.rows(schema.analyses, game_id=game)) == 2


def test_a_review_that_the_ai_cannot_serve_says_so_and_makes_way_for_the_next(club):
    games = [short_game(club), short_game(club)]
    with club.ai.down():
        for game in games:
            club.anyone.GetReview(game_id=game)
        wait_until(lambda: all(times_analysed(club, game) for game in games))
        notice = wait_until(lambda: club.anyone.GetReview(game_id=game)["review"]["notice"])
    assert "cannot be reached" in notice
    assert all(reviewed(club, game)["notice"] is None for game in games)


def test_a_long_review_takes_turns_with_a_short_one(club):
    long, *players = club.start()
    for turn in range(12):
        players[turn % 2].move(players[turn % 2].view(long))
    players[0].act(long, "resign")
    short = short_game(club)
    with (
        club.ai.answering("AnalyseTurn", AnalyseTurnResponse()),
        club.ai.answering("Analyse", AnalyseResponse()),
    ):
        with club.ai.holding("AnalyseTurn") as arrival:
            club.anyone.GetReview(game_id=long)
            arrival()
            club.anyone.GetReview(game_id=short)
        reviewed(club, long), reviewed(club, short)
    asked = [r.view.id for r in club.ai.requests("AnalyseTurn", AnalyseTurnRequest)]
    order = [game for game in asked if game in (long, short)]
    assert order == [long] * 3 + [short] * 2 + [long] * 9


def test_a_review_says_when_the_computer_is_preparing_its_word_list(club):
    game = short_game(club)

    def notice():
        return club.anyone.GetReview(game_id=game)["review"]["notice"] or ""

    with club.ai.refusing("AnalyseTurn", ServiceError("unavailable", "Not yet.", preparing=True)):
        wait_until(lambda: "is learning this game's word list" in notice())
    assert reviewed(club, game)["notice"] is None


def test_a_missed_turn_can_be_tried_again(club):
    game = short_game(club)

    def tried(move, turn=0):
        return club.anyone.TryMove(game_id=game, turn=turn, action=action_to_json(move))["analysis"]

    assert tried(across("H8", "RETAINS"))["cost"] < tried(across("H8", "AT"))["cost"] - 20
    with refused("not_a_word"):
        tried(across("H8", "TRS"))
    with refused("tiles_not_held"):
        tried(across("H8", "DOG"))
    for turn in (-1, 2, 3):
        with refused("bad_request"):
            tried(across("H8", "AT"), turn)


def test_a_letterpress_review_shows_who_owned_what(club):
    game, ada, bob = club.letterpress(GRID)
    ada.act(game, cells("A1 B1 C1"))
    bob.act(game, "resign")
    played, resigned = reviewed(club, game)["turns"]
    assert (played["owners"][0], resigned["owners"][0]) == (".....", "000..")
    assert played["analysis"]["best"][0]["score"] > 3
    assert 0 <= played["analysis"]["played"]["win_chance"] <= 1


def test_hints_are_only_for_my_turn_against_the_computer(club):
    game, ada = club.crossword(*RACKS, players=[None, "relaxed"])
    assert ada.view(game)["can_hint"]
    moves = ada.GetHint(game_id=game)["moves"]
    assert (len(moves), len(moves[0]["action"]["tiles"])) == (3, 7)
    with refused("forbidden"):
        club.guest().GetHint(game_id=game)
    with club.ai.holding("ChooseMove"):
        assert not ada.act(game, moves[0]["action"])["can_hint"]
        with refused("not_your_turn"):
            ada.GetHint(game_id=game)

    for players in ([None, None], [None, None, "relaxed"]):
        game, ada, _ = club.crossword(*[RACKS[0]] * len(players), players=players)
        assert not ada.view(game)["can_hint"]
        with refused("forbidden", "against the computer"):
            ada.GetHint(game_id=game)


def test_a_word_is_defined_only_once_it_stands_past_challenge(club):
    game, ada, bob = club.crossword(*RACKS, challenge="strict")
    ada.act(game, across("H8", "RAIN"))
    for word in ("RAIN", "DOG", "ZZZ"):
        with refused("not_found", "Only words that stand"):
            bob.DefineWord(game_id=game, word=word)
    bob.act(game, "accept")
    assert club.anyone.DefineWord(game_id=game, word="rain")["wiktionary_url"] is None
    senses = club.anyone.DefineWord(game_id=game, word="rain")["senses"]
    assert set(column(senses, "headword")) == {"RAIN"}
