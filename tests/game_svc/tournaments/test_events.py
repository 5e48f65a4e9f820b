"""Creating, entering, playing and watching a tournament."""

import json
from datetime import UTC, datetime

import pytest

from letterhall import wire
from tests.game_svc.client import PASSWORD, column, refused
from tests.game_svc.tournaments.event import Event
from tests.support.changes import patched

PLAN = {"name": "Club night", "rules": "letterio", "format": "swiss"}

pytestmark = pytest.mark.parametrize("club", ["postgresql"], indirect=True)


@pytest.fixture(scope="module")
def director(club):
    return club.account()


def test_a_round_robin_runs_from_its_start_to_its_winner(club, director):
    event = Event(club, 3, "round_robin", director=director, start=False)
    assert (event.view()["status"], event.view()["pairings"]) == ("waiting", [])
    view = event.direct("StartTournament")
    game, bye = view["pairings"][0]
    assert (view["status"], view["rounds"], bye["game"], bye["margin"]) == ("playing", 3, None, 50)
    table = club.anyone.view(game["game"])
    assert [seat["player_id"] for seat in table["seats"]] == game["players"]
    assert (table["tournament"]["name"], table["tournament"]["round"]) == ("Club night", 1)
    ids = [player.id for player in event.players]
    for number in (1, 2, 3):
        event.wait_for_round(number)
        (pairing,) = event.games()
        event.play(pairing, loser=pairing["players"].index(max(pairing["players"], key=ids.index)))
    view = event.wait_for_end()
    assert view["ending"] == "complete"
    assert [(r["player"]["id"], r["wins"], r["spread"], r["place"]) for r in view["standings"]] == [
        (ids[0], 3, 150, 1),
        (ids[1], 2, 50, 2),
        (ids[2], 1, -50, 3),
    ]


def test_a_knockout_replays_a_draw_and_gives_the_top_seed_the_bye(club, director):
    event = Event(club, 3, "knockout", director=director)
    bye, drawn = event.view()["pairings"][0]
    assert bye["players"] == [event.players[0].id]
    event.direct("SetResult", round=1, board=2, scores=[300, 300])
    (replay,) = event.games()
    assert (replay["board"], replay["players"]) == (2, drawn["players"][::-1])
    with refused("forbidden", "too late"):
        event.enter()
    event.play(replay)
    event.wait_for_round(2)
    (final,) = event.games()
    event.play(final)
    rows = event.wait_for_end()["standings"]
    assert [row["player"]["id"] for row in rows] == [*final["players"], replay["players"][1]]
    assert column(rows, "state") == ["active", "eliminated", "eliminated"]


def test_computers_play_each_other_unprompted_and_unrated(club, director):
    options = {"rated": True}
    event = Event(club, 0, director=director, computers=["relaxed"] * 2, options=options)
    view = event.wait_for_end()
    ((pairing,),) = view["pairings"]
    game = club.anyone.view(pairing["game"])
    assert (pairing["outcome"], pairing["scores"]) == ("played", column(game["seats"], "score"))
    assert not game["options"]["rated"]
    names = {row["player"]["name"] for row in view["standings"]}
    assert names == {"Computer (relaxed)", "Computer 2 (relaxed)"}


def test_it_starts_at_its_time_in_the_directors_zone(club, director):
    in_tokyo = datetime.fromtimestamp(club.now_ms // 1000 + 9 * 3600 + 20, UTC)
    when = {"starts_at": f"{in_tokyo:%FT%T}", "time_zone": "Asia/Tokyo", "start": False}
    event, lonely = (Event(club, size, director=director, **when) for size in (2, 1))
    assert (event.view()["status"], event.view()["starts_at_ms"]) == (
        "waiting",
        club.now_ms + 20_000,
    )
    club.wait(20)
    assert event.wait_for_round(1)["status"] == "playing"
    assert lonely.wait_for_end()["ending"] == "too_few"


def test_one_who_withdraws_forfeits_misses_rounds_and_can_return(club, director):
    event = Event(club, 4, director=director, rounds=3)
    leaver = event.players[0]
    event.withdraw(leaver)
    assert (event.row(leaver)["state"], event.record(leaver)) == ("withdrawn", (0, 1, -50))
    event.play_round()
    club.wait(3)
    event.wait_for_round(2)
    event.enter(leaver)
    event.play_round()
    rounds = event.wait_for_round(3)["pairings"]
    assert [sum(leaver.id in p["players"] for p in each) for each in rounds] == [1, 0, 1]


def test_a_banned_or_deleted_player_is_withdrawn_and_the_opponent_wins(club, director):
    event = Event(club, [None, None, None, club.account()], director=director)
    playing, waiting = event.games()
    event.begin(playing)
    banned, winner = event.people(playing)
    club.admin().BanMember(player_id=banned.id)
    leaver = event.players[3]
    assert leaver.id in waiting["players"]
    leaver.DeleteAccount(password=PASSWORD)
    event.wait_for(lambda t: all(pairing.result for pairing in t.rounds[0]))
    assert [event.row(each)["state"] for each in (banned, leaver)] == ["withdrawn"] * 2
    assert event.row(leaver)["player"]["name"] == "Former player"
    assert [event.record(each) for each in (winner, event.players[1])] == [(1, 0, 50)] * 2


def test_a_game_that_is_voided_later_counts_for_neither(club, director):
    event = Event(club, 2, director=director)
    (pairing,) = event.games()
    event.begin(pairing)
    for player in event.people(pairing):
        player.move(player.view(pairing["game"]))
    player.act(pairing["game"], "resign")
    event.wait_for_end()
    club.admin().VoidGame(game_id=pairing["game"])
    view = event.wait_for(lambda t: t.corrections)
    assert (column(view["standings"], "wins"), view["pairings"][0][0]["outcome"]) == (
        [0, 0],
        "void",
    )
    assert event.notes()[0].startswith("An administrator voided the game between")
    assert player.ListTournaments()["yours"][0]["standings"] == []


def test_a_rated_event_takes_only_accounts_and_seeds_them_by_rating(club, director):
    game, loser, winner = club.start(rated=True)
    for player in (loser, winner):
        player.move(player.view(game))
    loser.act(game, "resign")
    entering = [director, loser, winner]
    event = Event(club, entering, "knockout", director=director, options={"rated": True})
    assert [event.row(each)["seed"] for each in entering] == [3, 2, 1]
    assert club.anyone.view(event.games()[0]["game"])["options"]["rated"]
    with refused("forbidden", "only registered"):
        event.enter()


def test_lists_hold_listed_events_and_ones_own(club, director):
    shown, by_link = (
        Event(club, 1, director=director, start=False, options={"listed": listed})
        for listed in (True, False)
    )
    lists = by_link.players[0].ListTournaments()
    assert {shown.id, by_link.id} & set(column(lists["listed"], "id")) == {shown.id}
    assert [(each["id"], each["player_count"]) for each in lists["yours"]] == [(by_link.id, 1)]
    shown.direct("EndTournament")
    assert shown.id not in column(club.anyone.ListTournaments()["listed"], "id")


def test_a_repeated_request_makes_one_event(director):
    first, again = (director.CreateTournament(**PLAN, request_id="once") for _ in range(2))
    assert first["id"] == again["id"]
    with refused("request_reused"):
        director.CreateTournament(**PLAN, rounds=2, request_id="once")


@pytest.mark.parametrize(
    ("fields", "saying"),
    [
        ({"format": "ladder"}, "The format must be"),
        ({"rounds": 0}, "number of rounds must be from 1 to 50"),
        ({"rounds": 51}, "number of rounds must be from 1 to 50"),
        ({"starts_at": "next Tuesday, 8"}, "must be a date and a time"),
        ({"starts_at": "2026-02-30T20:00"}, "must be a date and a time"),
        ({"starts_at": "0001-01-01T00:00+14:00"}, "must be in the future"),
        ({"starts_at": "9999-12-31T23:59"}, "must be within a year"),
        ({"time_zone": "../etc/passwd"}, "Europe/Amsterdam"),
        ({"start_seconds": 9}, "from 10 seconds to 14 days"),
        ({"name": " "}, "may not be empty"),
        ({"computers": ["genius"]}, "level must be one of"),
        ({"computers": ["matched"]}, "cannot be matched"),
        ({"computers": ["relaxed"] * 17}, "at most 16 computers"),
        ({"options": {"words": "klingon"}}, "this hall's lists"),
    ],
)
def test_a_bad_plan_is_refused_in_the_forms_words(director, fields, saying):
    with refused("bad_request", saying):
        director.CreateTournament(**PLAN | fields)


def test_a_watcher_follows_running_scores_by_changes_from_any_replica(club, director):
    event = Event(club, 2, director=director, rounds=2, start=False)
    replica, changes = club.add_replica(), []
    with club.anyone.on(replica).watching(tournament_id=event.id, changes=True) as watch:
        seen = watch.next()

        def catch_up():
            nonlocal seen
            while seen | {"now_ms": 0} != event.view() | {"now_ms": 0}:
                response = watch.receive()
                if response.HasField("change"):
                    changes.append(json.loads(response.change.shared))
                    seen = patched(seen, changes[-1])
                else:  # The reader fell behind.
                    seen = wire.to_json(response.tournament)

        event.direct("StartTournament")
        (pairing,) = event.games()
        event.begin(pairing)
        catch_up()
        first = event.people(pairing)[0]
        scores = column(first.move(first.view(pairing["game"]))["seats"], "score")
        catch_up()
        assert seen["pairings"][0][0]["scores"] == scores != [0, 0]
        first.act(pairing["game"], "resign")
        event.wait_for_round(2)
        catch_up()
    replica.stop()
    assert changes
    with club.anyone.watching(tournament_id="nothing") as watch, refused("not_found"):
        watch.next()
