"""What went wrong in other sites' tournaments, and what a restart or an outage must not do."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from letterhall.v1.lexicon_pb2 import ListWordListsResponse
from tests.game_svc.client import column, outcome
from tests.game_svc.club import on_loop
from tests.game_svc.tournaments.event import START_SECONDS, Event
from tests.support.waiting import wait_until

DAY = 86_400


@pytest.fixture(scope="module")
def club(open_club, tmp_path_factory):
    """On SQLite alone. The tests of replicas and outages have their own, also on PostgreSQL."""
    with open_club(f"sqlite:///{tmp_path_factory.mktemp('club') / 'club.db'}") as opened:
        yield opened


def test_in_an_odd_field_nobody_has_a_second_bye_before_everyone_has_had_one(club):
    event = Event(club, 3, rounds=5)
    for number in range(1, 6):
        event.wait_for_round(number)
        event.play_round()
    rounds = event.wait_for_end()["pairings"]
    byes = [p["players"][0] for pairings in rounds for p in pairings if p["game"] is None]
    assert (len(byes), len(set(byes[:3])), len(set(byes[3:]))) == (5, 3, 2)


@pytest.mark.parametrize("format", ["swiss", "round_robin"])
def test_one_who_enters_after_round_2_plays_from_round_3_with_two_losses(club, format):
    event = Event(club, 3, format, rounds=4)
    event.play_round()
    event.wait_for_round(2)
    late = event.enter()
    assert event.record(late) == (0, 2, -100)
    event.play_round()
    rounds = event.wait_for_round(3)["pairings"]
    assert [sum(late.id in p["players"] for p in each) for each in rounds] == [0, 0, 1]


def test_when_everyone_withdraws_it_ends_and_no_round_is_paired(club):
    event = Event(club, 4, rounds=3)
    # In this order the round is over while two are still there.
    for player in event.players:
        outcome(event.withdraw, player)
    view = event.wait_for_end()
    assert (view["status"], view["ending"], len(view["pairings"])) == ("finished", "too_few", 1)
    assert {table.status for table in event.tables()} == {"abandoned"}


def test_a_game_that_ends_as_the_round_closes_counts(club):
    event = Event(club, 4, rounds=1)
    played, unplayed = event.games()
    event.begin(played)
    winner, loser = event.people(played)
    with ThreadPoolExecutor() as pool:
        resigning = pool.submit(loser.act, played["game"], "resign", turn=0)
        club.wait(START_SECONDS)
        resigning.result()
    event.wait_for_end()
    assert (event.record(winner), event.record(loser)) == ((1, 0, 50), (0, 1, -50))
    assert [event.record(each) for each in event.people(unplayed)] == [(0, 1, -50)] * 2


def test_a_game_in_play_when_the_director_ends_the_event_still_counts(club):
    event = Event(club, 4)
    played, _ = event.games()
    event.begin(played)
    ended = event.direct("EndTournament")
    assert column(ended["pairings"][0], "outcome") == [None, "unplayed"]
    winner, loser = event.people(played)
    loser.act(played["game"], "resign")
    assert event.wait_for_end()["standings"][0]["player"]["id"] == winner.id
    (listed,) = winner.ListTournaments()["yours"]
    assert [row["player"]["id"] for row in listed["standings"]] == [winner.id]


def test_a_round_ends_though_its_games_are_never_begun(club):
    event = Event(club, 4, rounds=2)
    one_came, none_came = event.games()
    absent, present = event.people(one_came)
    present.StartGame(game_id=one_came["game"])
    club.wait(START_SECONDS)
    first = event.wait_for_round(2)["pairings"][0]
    assert [(p["outcome"], p["winner"]) for p in first] == [("forfeit", 1), ("forfeit", None)]
    assert (event.record(present), event.record(absent)) == ((1, 0, 50), (0, 1, -50))
    assert present.view(one_came["game"])["notices"] == [
        f"{absent.name} did not press Start in time, and forfeits."
    ]
    assert outcome(event.people(none_came)[0].StartGame, game_id=none_came["game"]) == "game_over"


@pytest.mark.parametrize(("clock", "seconds"), [({"turn_seconds": 600}, 600), (None, 14 * DAY)])
def test_a_round_ends_though_a_game_is_abandoned(club, clock, seconds):
    event = Event(club, 2, options={"clock": clock})
    (pairing,) = event.games()
    event.begin(pairing)
    club.wait(seconds)
    ((over,),) = event.wait_for_end()["pairings"]
    assert (over["outcome"], over["winner"], over["margin"]) == ("timeout", 1, 50)


def test_two_replicas_that_pair_the_same_round_make_each_game_once(open_club, postgres):
    url = postgres.create_database()
    with open_club(url) as club, ThreadPoolExecutor() as pool:
        replicas, event = (club.replica, club.add_replica()), Event(club, 8, start=False)

        def start(replica):
            return event.director.on(replica).StartTournament(tournament_id=event.id)

        def advance(replica):
            return on_loop(replica.hall.tournaments.conductor.advance(event.id))

        one, other = pool.map(start, replicas)
        assert one["pairings"] == other["pairings"]
        club.wait(START_SECONDS)
        list(pool.map(advance, replicas))
        paired = [p["game"] for each in event.wait_for_round(2)["pairings"] for p in each]
        assert len(paired) == 8
        assert sorted(table.id for table in event.tables()) == sorted(paired)
    postgres.drop_database(url)


def test_an_event_goes_on_through_a_restart_and_nobody_forfeits_for_it(own_club):
    club, event = own_club, Event(own_club, 2, rounds=2)
    (pairing,) = event.games()
    club.wait(START_SECONDS - 10)
    club.restart(down_for=3600)
    by_ms = club.now_ms + 10_000
    event.wait_for(lambda t: t.latest_round[0].start_by_ms == by_ms)
    player = event.players[0]
    wait_until(lambda: player.view(pairing["game"])["tournament"]["start_by_ms"] == by_ms)
    event.play(pairing)
    event.wait_for_round(2)
    club.restart()
    club.wait(START_SECONDS)
    assert [each[0]["outcome"] for each in event.wait_for_end()["pairings"]] == [
        "resigned",
        "forfeit",
    ]


def test_nobody_forfeits_while_the_lexicon_is_down(own_club):
    club, event = own_club, Event(own_club, 2)
    with club.lexicon.down():
        wait_until(lambda: not club.replica.hall.uptime.lexicon_is_up)
        club.skip(10 * START_SECONDS)
        on_loop(club.replica.hall.tournaments.conductor.advance(event.id))
        assert column(event.games(), "state") == ["waiting"]
    event.wait_for(lambda t: t.latest_round[0].start_by_ms == club.now_ms + START_SECONDS * 1000)


def test_nobody_forfeits_while_the_word_list_is_missing(club):
    event = Event(club, 2)
    without_it = ListWordListsResponse(lists=[{"name": "another"}])
    with club.lexicon.answering("ListWordLists", without_it):
        club.wait(START_SECONDS)
        view = event.wait_for(lambda t: t.latest_round[0].start_by_ms > club.now_ms)
    assert view["pairings"][0][0]["state"] == "waiting"
