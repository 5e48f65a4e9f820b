"""The computer's turns and challenges, and what happens when the AI service fails."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from sqlalchemy import text

from letterhall.runtime.errors import ServiceError
from letterhall.v1.ai_pb2 import ChooseMoveRequest, ChooseMoveResponse
from tests.game_svc.client import column, refused, seconds_left
from tests.rules.table import across
from tests.support.processes import is_serving
from tests.support.waiting import wait_until

RACKS = "CATSERN", "DOGSERN"


def is_my_turn(view):
    return view["to_move"] == view["you"]


def test_with_the_ai_down_the_player_is_told_and_play_resumes_by_itself(club):
    game, ada = club.crossword(*RACKS, players=[None, "expert"], clock={"bank_seconds": 10})
    with club.ai.down():
        ada.act(game, across("H8", "CAT"))
        club.wait(60)
        told = ada.wait_for(game, lambda view: view["notices"])
        assert "The computer cannot be reached" in told["notices"][0]
        wait_until(lambda: not is_serving(club.address, "letterhall.play"))
    view = ada.wait_for(game, is_my_turn)
    assert (view["turn"], view["notices"], seconds_left(view)) == (2, [], [10, 10])
    wait_until(lambda: is_serving(club.address, "letterhall.play"))


def test_the_notice_says_whether_the_computer_is_preparing_or_out_of_reach(club):
    def told(words):
        return ada.wait_for(game, lambda view: words in "".join(view["notices"]))["notices"]

    game, ada = club.crossword(*RACKS, players=[None, "expert"], clock={"bank_seconds": 10})
    with club.ai.refusing("ChooseMove", ServiceError("unavailable", "Not yet.", preparing=True)):
        ada.act(game, across("H8", "CAT"))
        club.wait(40)
        assert len(told("is learning this game's word list")) == 1
        with club.ai.down():
            assert len(told("cannot be reached")) == 1
    view = ada.wait_for(game, is_my_turn)
    assert (view["notices"], seconds_left(view)) == ([], [10, 10])


def test_a_crowd_of_computer_moves_is_not_stored_ahead_of_a_persons(open_club, tmp_path):
    with open_club(f"sqlite:///{tmp_path}/hall.db") as club, ExitStack() as thinking:
        crowd = [club.crossword(*RACKS, players=[None, "master"]) for _ in range(40)]
        game, ada, _ = club.crossword(*RACKS)
        ada.view(game)
        arrival = thinking.enter_context(club.ai.holding("ChooseMove"))
        for other, player in crowd:
            player.act(other, "pass", turn=0)
        arrival(len(crowd))
        ((last,),) = club.execute(text("SELECT max(rowid) FROM journal"))
        with club.ai.answering("ChooseMove", ChooseMoveResponse(action={"type": "pass"})):
            with ThreadPoolExecutor() as pool, club.locking(game):
                thinking.close()
                wait_until(lambda: club.ai.under_way("ChooseMove") == 0)
                pool.submit(ada.act, game, across("H8", "CAT"), turn=0)
                club.wait_for_commit(game)
            for other, player in crowd:
                player.wait_for(other, lambda view: view["turn"] == 2)
        stored = club.execute(
            text(f"SELECT game_id FROM journal WHERE rowid > {last} ORDER BY rowid")
        )
    assert stored.index((game,)) <= 4


def test_a_busy_ai_delays_neither_people_nor_chat_and_is_asked_once(club):
    game, ada = club.crossword(*RACKS, players=[None, "expert"])
    other, bob, _ = club.crossword(*RACKS)
    with club.ai.holding("ChooseMove") as arrival:
        ada.act(game, across("H8", "CAT"))
        arrival()
        assert bob.act(other, across("H8", "CAT"))["turn"] == 1
        ada.SendChat(game_id=game, text="Take your time")
    view = ada.wait_for(game, is_my_turn)
    assert (view["turn"], len(view["chat"])) == (2, 1)
    assert [r.view.id for r in club.ai.requests("ChooseMove", ChooseMoveRequest)].count(game) == 1


def test_the_rules_referee_the_ai_and_one_that_finds_no_legal_move_passes(club):
    game, ada = club.crossword(*RACKS, players=[None, "expert"])
    cheat = {"type": "play", "tiles": [{"at": "K8", "letter": "Z"}]}
    with club.ai.answering("ChooseMove", ChooseMoveResponse(action=cheat)):
        ada.act(game, across("H8", "CAT"))
        assert column(ada.wait_for(game, is_my_turn)["history"], "type") == ["play", "pass"]


def test_an_expert_challenges_a_non_word_and_lets_a_word_stand(club):
    game, ada = club.crossword(*RACKS, players=[None, "expert"], challenge="friendly")
    ada.act(game, across("H8", "TCA"))
    view = ada.wait_for(game, is_my_turn)
    assert (view["history"][0]["withdrawn"], view["rack"]) == (True, RACKS[0])
    ada.act(game, across("H8", "CAT"))
    assert ada.wait_for(game, is_my_turn)["history"][-1]["seat"] == 1
    assert column(ada.view(game)["history"], "type").count("challenge") == 1


def test_a_quick_person_cannot_move_before_the_computer_has_judged(club):
    game, ada, bob = club.crossword(
        *RACKS, RACKS[1], players=[None, None, "expert"], challenge="strict"
    )
    with club.ai.down():
        ada.act(game, across("H8", "TCA"))
        with refused("stale_turn"):
            bob.act(game, "pass", turn=1)
    assert column(bob.view(game)["history"], "type") == ["play", "challenge"]


def test_the_computer_waits_while_another_person_may_challenge(club):
    game, ada, _ = club.crossword(
        *RACKS, RACKS[1], players=[None, "normal", None], challenge="strict"
    )
    held_until = ada.act(game, across("H8", "CAT"))["open_challenge"]["held_until_ms"]
    ada.wait_for(game, lambda view: view["open_challenge"]["undecided"] == [2])
    assert (club.stored(game).due.at_ms, held_until) == (club.now_ms + 5000,) * 2
    club.wait(5)
    assert ada.wait_for(game, lambda view: view["turn"] == 2)["to_move"] == 2


def test_computers_play_on_when_the_last_person_has_left(club):
    game, ada = club.crossword("CAT", "DOG", "PIN", bag="", players=[None, "greedy", "greedy"])
    ada.act(game, "resign")
    assert ada.wait_for(game, lambda view: view["status"] == "finished")["seats"][0]["place"] == 3
