"""Clocks are judged from stored deadlines, and nobody loses time to an outage."""

from game_svc.storage import schema
from tests.game_svc.client import Watch, column, is_over, refused, seconds_left
from tests.rules.table import across
from tests.support.waiting import wait_until

RACKS = "CATSERN", "DOGSERN"
DAY = 86_400


def test_a_bank_runs_down_and_earns_its_increment(club):
    game, ada, _ = club.crossword(*RACKS, clock={"bank_seconds": 480, "increment_seconds": 5})
    club.wait(30)
    with refused("not_a_word"):
        ada.act(game, across("H8", "TCA"))
    club.wait(10)
    assert seconds_left(ada.act(game, across("H8", "CAT"))) == [445, 480]


def test_a_turn_of_days_survives_a_restart_and_then_runs_out(club):
    game, ada, _ = club.crossword(*RACKS, clock={"turn_seconds": 7 * DAY})
    ada.act(game, "pass")
    club.wait(6 * DAY)
    club.restart()
    assert seconds_left(ada.view(game)) == [7 * DAY, DAY]
    club.wait(DAY)
    assert column(ada.wait_for(game, is_over)["seats"], "left") == [None, "timeout"]


def test_the_time_in_which_no_replica_ran_is_given_back(club):
    game, ada, bob = club.crossword(*RACKS, clock={"bank_seconds": 60})
    ada.act(game, "pass")
    for left in (40, 20):
        club.wait(20)
        club.restart(down_for=3600)
        assert seconds_left(bob.view(game)) == [60, left]
    club.wait(19)
    assert seconds_left(bob.act(game, across("H8", "DOG"))) == [60, 1]


def test_after_an_outage_the_clock_still_runs_out_at_its_new_deadline(club):
    game, ada, _ = club.crossword(*RACKS, clock={"turn_seconds": 10})
    ada.act(game, "pass")
    club.wait(4)
    club.restart(down_for=100)
    deadline = club.now_ms + 6000
    club.wait_for_stored(game, lambda table: table.due.at_ms == deadline)
    assert ada.ListMyGames()["games"][0]["deadline_at_ms"] == deadline
    club.wait(6)
    club.wait_for_stored(game, lambda table: table.is_over)
    assert club.stored(game).game.events[-1].at_ms == deadline


def test_a_deadline_that_passed_before_an_outage_stands(club):
    game, ada, _ = club.crossword(*RACKS, clock={"turn_seconds": 10})
    ada.act(game, "pass")
    club.replica.stop()
    club.wait(11)
    club.restart(down_for=100)
    assert ada.wait_for(game, is_over)["ending"] == "timeout"


def test_clocks_stand_still_while_words_cannot_be_checked_and_watchers_are_told_after(club):
    game, ada, _ = club.crossword(*RACKS, clock={"bank_seconds": 60})
    club.wait(10)
    with ada.watching(game) as live:
        first = live.next()
        with club.lexicon.down():
            wait_until(lambda: not club.replica.hall.uptime.lexicon_is_up)
            club.skip(30)
            with refused("unavailable"):
                ada.act(game, across("H8", "CAT"))
            assert seconds_left(ada.view(game)) == [50, 60]
        after = live.next()
    assert (after["version"], seconds_left(after)) == (first["version"], [50, 60])
    assert after["deadline_at_ms"] == first["deadline_at_ms"] + 30_000


def test_clocks_stand_still_while_no_front_end_can_be_heard(own_club):
    club = own_club
    game, ada, _ = club.crossword(*RACKS, clock={"bank_seconds": 60})
    with Watch(club.replica) as front_end:
        front_end.send(heartbeat=True)
        assert front_end.receive().heartbeat
        club.skip(1)
        wait_until(lambda: club.rows(schema.heartbeat)[0].expects_front_end)
    club.skip(3600)
    view = ada.wait_for(game, lambda view: seconds_left(view) == [59, 60])
    assert view["status"] == "playing"


def test_silence_accepts_a_final_move_but_an_outage_is_no_silence(club):
    options = {"challenge": "strict", "clock": {"bank_seconds": 60}}
    game, ada, _ = club.crossword("TCA", "DOG", bag="", **options)
    ada.act(game, across("H8", "TCA"))
    club.wait(29)
    club.restart(down_for=100)
    assert ada.view(game)["open_challenge"]["accepted_at_ms"] == club.now_ms + 1000
    club.wait(1)
    assert ada.wait_for(game, is_over)["ending"] == "went_out"


def test_with_three_players_a_timeout_removes_one_and_the_rest_play_on(club):
    game, ada, bob, _ = club.crossword(*RACKS, RACKS[0], clock={"turn_seconds": 10})
    club.wait(10)
    view = bob.wait_for(game, lambda view: view["to_move"] == 1)
    assert (view["status"], seconds_left(view)) == ("playing", [0, 10, 10])
    with refused("game_over", "no longer in this game"):
        ada.act(game, "pass")
