"""Repeating events, their seasons, and wins on profiles."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from game_svc.model.series import Series
from game_svc.storage import schema
from game_svc.tournaments.series import MAX_DESERTED, MAX_RUNNING
from tests.game_svc.client import PASSWORD, column, refused
from tests.game_svc.tournaments.event import Event
from tests.support.waiting import wait_until

DAY_SECONDS = 86_400


class OpenEvent(Event):
    """The one that a series has made."""

    def __init__(self, series):
        self.club, self.id, self.clients = series.club, series.view()["events"][0]["id"], {}


class Repeating:
    """Its first event is tomorrow at this time."""

    def __init__(self, club, every_days=7, director=None, request_id=None, **plan):
        self.club, self.director = club, director or club.account()
        tomorrow = datetime.fromtimestamp(club.now_ms // 1000, UTC) + timedelta(days=1)
        first = {"name": "Club night", "rules": "letterio", "format": "round_robin"}
        first |= {"starts_at": tomorrow.isoformat()} | plan
        made = self.director.CreateSeries(
            tournament=first, every_days=every_days, request_id=request_id
        )
        self.id = made["series"]["id"]

    def view(self, **season):
        return self.club.anyone.GetSeries(series_id=self.id, **season)["series"]

    def wait_for(self, condition):
        def has_come():
            self.club.replica.wake()
            return condition(view := self.view()) and view

        return wait_until(has_come, "the series")

    def reach_next(self):
        """Let the open event's time come, and wait for the one after it."""
        due = self.view()["events"][0]
        self.club.wait((due["starts_at_ms"] - self.club.now_ms) / 1000)
        return self.wait_for(lambda view: view["stopped"] or view["events"][0]["id"] != due["id"])

    def hold(self, winner, loser):
        event = OpenEvent(self)
        for player in (winner, loser):
            event.enter(player)
        self.reach_next()
        [[game]] = event.wait_for_round(1)["pairings"]
        event.play(game, loser=game["players"].index(loser.id))
        event.wait_for_end()

    def table(self, **season):
        keys = ("place", "wins", "spread", "events", "events_won")
        rows = self.view(**season)["standings"]
        return {row["player"]["id"]: tuple(row[key] for key in keys) for row in rows}


def local_times(first, zone, every_days, count):
    first_at_ms = round(first.replace(tzinfo=ZoneInfo(zone)).timestamp() * 1000)
    series = Series("id", None, None, (), first_at_ms, every_days, zone)
    starts = [series.start_of(number) for number in range(count)]
    assert [series.next_after(start - 1) for start in starts] == list(range(count))
    assert [series.next_after(start) for start in starts] == list(range(1, count + 1))
    return [datetime.fromtimestamp(start / 1000, ZoneInfo(zone)) for start in starts]


@pytest.mark.parametrize("zone", ["Europe/Amsterdam", "America/New_York", "Australia/Lord_Howe"])
def test_tuesday_at_eight_stays_so_through_summer_time(zone):
    times = local_times(datetime(2026, 1, 6, 20), zone, 7, 110)
    assert {f"{time:%a %H:%M}" for time in times} == {"Tue 20:00"}
    assert len({time.utcoffset() for time in times}) == 2


def test_a_time_that_the_clocks_skip_is_an_hour_later_for_that_day_only():
    times = local_times(datetime(2026, 3, 28, 2, 30), "Europe/Amsterdam", 1, 3)
    assert [f"{time:%d %H:%M}" for time in times] == ["28 02:30", "29 03:30", "30 02:30"]


def test_a_season_adds_up_its_events_and_a_new_one_starts_afresh(club):
    series, (ada, ben, cat) = Repeating(club), (club.account() for _ in range(3))
    series.hold(ada, ben)
    series.hold(ada, cat)
    first = {ada.id: (1, 2, 100, 2, 2), ben.id: (2, 0, -50, 1, 0), cat.id: (2, 0, -50, 1, 0)}
    assert series.table() == first
    events = series.view()["events"]
    assert column(events, "state") == ["waiting", "finished", "finished"]
    assert [column(event["winners"], "id") for event in events] == [[], [ada.id], [ada.id]]

    club.wait(60)
    for _ in range(2):
        assert series.director.StartSeason(series_id=series.id, season=2)["series"]["seasons"] == 2
    assert series.table() == {}
    series.hold(ben, ada)
    assert series.table() == {ben.id: (1, 1, 50, 1, 1), ada.id: (2, 0, -50, 1, 0)}
    assert series.table(season="1") == first

    series.director.SetResult(tournament_id=events[1]["id"], round=1, board=1, scores=[9, 9])
    assert series.table(season="1")[cat.id] == (2, 0.5, 0, 1, 1)


def test_two_replicas_make_each_event_once_and_an_outage_leaves_out_its_dates(own_club):
    series = Repeating(own_club, computers=["relaxed"])
    [first] = series.view()["events"]
    own_club.restart(down_for=20 * DAY_SECONDS)
    own_club.add_replica().wake()
    latest = series.wait_for(lambda view: len(view["events"]) > 1)["events"][0]
    assert latest["starts_at_ms"] - first["starts_at_ms"] == 21 * DAY_SECONDS * 1000
    assert latest["player_count"] == 1
    series.reach_next()
    assert len(own_club.rows(schema.tournaments, series_id=series.id)) == 3


def test_only_its_director_stops_it_and_the_open_event_stays(club):
    series, other = Repeating(club), club.account()
    with refused("forbidden"):
        other.StopSeries(series_id=series.id)
    with refused("forbidden"):
        other.StartSeason(series_id=series.id, season=2)
    stopped = series.director.StopSeries(series_id=series.id)["series"]
    assert stopped["stopped"]
    assert column(stopped["events"], "state") == ["waiting"]
    club.wait(2 * DAY_SECONDS)
    club.replica.wake()
    club.wait_for_no_row(schema.jobs, kind="series", key=series.id)
    assert len(series.view()["events"]) == 1


def test_it_stops_when_nobody_comes(club):
    series = Repeating(club, every_days=1)
    stops = [series.reach_next()["stopped"] for _ in range(MAX_DESERTED)]
    assert stops == [False] * (MAX_DESERTED - 1) + [True]


def test_it_stops_when_its_director_has_gone(club):
    series = Repeating(club)
    series.director.DeleteAccount(password=PASSWORD)
    club.wait(2 * DAY_SECONDS)
    assert len(series.wait_for(lambda view: view["stopped"])["events"]) == 1


def test_a_repeated_request_makes_one_and_a_director_has_only_so_many(club):
    director = club.account()
    made = {Repeating(club, director=director, request_id="same").id for _ in range(2)}
    assert len(made) == 1
    for _ in range(MAX_RUNNING - 1):
        Repeating(club, director=director)
    with refused("forbidden", "Stop one first"):
        Repeating(club, director=director)


def test_bad_input_is_refused_in_the_forms_words(club):
    director = club.account()
    for fields, words in (
        ({"every_days": 0}, "every 1 to 28 days"),
        ({"every_days": 29}, "every 1 to 28 days"),
        ({"starts_at": None}, "needs a date and a time"),
        ({"starts_at": "2030-02-30T20:00"}, "must be a date and a time"),
        ({"time_zone": "Middle/Earth"}, "such as Europe/Amsterdam"),
        ({"format": "ladder"}, "The format must be"),
        ({"format": "swiss", "rounds": 0}, "The number of rounds"),
        ({"computers": ["genius"]}, "level must be"),
    ):
        with refused("bad_request", words):
            Repeating(club, director=director, **fields)
    assert club.rows(schema.series, director_id=director.id) == []
    series = Repeating(club, director=director)
    for season in ("0", "2", "", "one", "9" * 5000):
        with refused("not_found", "no such season"):
            series.view(season=season)
    with refused("bad_request", "must be the next"):
        director.StartSeason(series_id=series.id, season=3)
    with refused("not_found"):
        director.GetSeries(series_id="no\0ne")


def test_a_profile_counts_every_win_and_shows_others_only_the_listed(club):
    winner, loser = club.account(), club.account()
    events = [Event(club, [winner, loser], options={"listed": shown}) for shown in (True, False)]
    for event in events:
        [game] = event.games()
        event.play(game, loser=game["players"].index(loser.id))
        event.wait_for_end()
        club.wait(1)
    Event(club, [winner, loser], options={"listed": True}).direct("EndTournament")

    def titles(viewer, player):
        profile = viewer.GetProfile(player_id=player.id)
        return profile["tournaments_won"], column(profile["tournament_wins"], "id")

    assert titles(winner, winner) == (2, [events[1].id, events[0].id])
    assert titles(club.anyone, winner) == (2, [events[0].id])
    assert titles(loser, loser) == (0, [])
