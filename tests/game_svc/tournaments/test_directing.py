"""What a director can do, and how each correction is shown."""

import pytest

from tests.game_svc.client import column, refused
from tests.game_svc.tournaments.event import START_SECONDS, Event

# `test_events.py` has the other database.
pytestmark = pytest.mark.parametrize("club", ["sqlite"], indirect=True)


@pytest.fixture(scope="module")
def director(club):
    return club.account()


@pytest.fixture
def event(club, director):
    return Event(club, 5, director=director)


def test_nobody_else_directs(club, event):
    other, (one, two) = club.account(), event.games()[0]["players"]
    calls = {
        "StartTournament": {},
        "AddComputer": {"level": "expert"},
        "RemoveEntrant": {"player_id": one},
        "PairRound": {"round": 2},
        "ExtendRound": {"seconds": 60},
        "SwapPlayers": {"players": [one, two]},
        "SetResult": {"round": 1, "board": 1, "scores": [1, 2]},
        "EndTournament": {},
    }
    for call, fields in calls.items():
        with refused("forbidden", "Only the director"):
            getattr(other, call)(tournament_id=event.id, **fields)


def test_a_removed_player_loses_the_game_in_play_and_cannot_return(event):
    pairing = event.games()[0]
    event.begin(pairing)
    removed, opponent = event.people(pairing)
    event.direct("RemoveEntrant", player_id=removed.id)
    assert (event.row(removed)["state"], event.record(opponent)) == ("removed", (1, 0, 50))
    assert opponent.view(pairing["game"])["status"] != "playing"
    assert event.notes() == [f"The director removed {removed.name}."]
    with refused("forbidden", "has removed you"):
        event.enter(removed)


def test_an_extension_puts_off_the_forfeits(club, event):
    before = event.games()[0]
    event.direct("ExtendRound", seconds=120)
    table = club.anyone.view(before["game"])
    assert table["tournament"]["start_by_ms"] == before["start_by_ms"] + 120_000
    club.wait(START_SECONDS + 119)
    event.begin(before)
    assert event.notes() == ["The director extended the time to press Start by 2 minutes."]
    club.wait(1)
    view = event.wait_for(lambda t: t.rounds[0][1].result)
    assert column(view["pairings"][0], "state") == ["playing", "over", "over"]


def test_a_pairing_can_change_until_its_game_begins(club, event):
    first, second, bye = event.view()["pairings"][0]
    (leaver, stayer), (rested,) = first["players"], bye["players"]
    new, _, new_bye = event.direct("SwapPlayers", players=[leaver, rested])["pairings"][0]
    assert (new["players"], new_bye["players"]) == ([rested, stayer], [leaver])
    assert club.anyone.view(first["game"])["status"] == "abandoned"
    assert (event.record(event.clients[leaver]), len(event.notes())) == ((1, 0, 50), 1)
    event.begin(new)
    with refused("forbidden", "has begun"):
        event.direct("SwapPlayers", players=[second["players"][0], stayer])
    for players in ([leaver, leaver], [leaver], [leaver, "nobody"]):
        with refused("bad_request", "Choose two players"):
            event.direct("SwapPlayers", players=players)


def test_a_result_from_the_room_is_entered_and_then_corrected(club, event):
    pairing = event.games()[0]
    one, other = event.people(pairing)
    event.direct("SetResult", round=1, board=1, scores=[402, 377])
    assert club.anyone.view(pairing["game"])["status"] == "abandoned"
    assert event.record(one) == (1, 0, 25)
    for _ in range(2):
        event.direct("SetResult", round=1, board=1, forfeited=[one.id])
    assert (event.record(one), event.record(other)) == ((0, 1, -50), (1, 0, 50))
    scores = f"{one.name} 402, {other.name} 377"
    assert event.notes() == [
        f"The director entered a result: {scores}.",
        f"The director corrected a result: {one.name} forfeited to {other.name}. Before: {scores}.",
    ]
    for code, fields in [
        ("not_found", {"board": 3, "scores": [1, 2]}),
        ("not_found", {"round": -1, "scores": [1, 2]}),
        ("bad_request", {"scores": [1]}),
        ("bad_request", {"scores": [10_000, 2]}),
        ("bad_request", {"forfeited": ["nobody"]}),
    ]:
        with refused(code):
            event.direct("SetResult", **{"round": 1, "board": 1} | fields)


def test_a_knockouts_corrected_winner_goes_through_until_the_next_game_begins(club, director):
    event = Event(club, 4, "knockout", director=director)
    semi = event.games()[0]
    event.play_round()
    event.wait_for_round(2)
    event.direct("SetResult", round=1, board=1, scores=[300, 400])
    (final,) = event.games()
    assert set(final["players"]) & set(semi["players"]) == {semi["players"][1]}
    event.begin(final)
    with refused("forbidden", "has moved on"):
        event.direct("SetResult", round=1, board=1, scores=[400, 300])
    event.direct("SetResult", round=1, board=1, scores=[300, 410])


def test_rounds_wait_for_a_director_who_pairs_by_hand(club, director):
    event = Event(club, 4, director=director, by_hand=True)
    assert (event.view()["awaits_pairing"], event.view()["pairings"]) == (True, [])
    chosen = [event.players[3].id, event.players[0].id]
    with refused("bad_request", "nobody twice"):
        event.direct("PairRound", round=1, players=chosen * 2)
    (pairings,) = event.direct("PairRound", round=1, players=chosen)["pairings"]
    assert (pairings[0]["players"], len(pairings)) == (chosen, 2)
    with refused("forbidden", "not waiting to be paired"):
        event.direct("PairRound", round=2)
    event.play_round()
    assert event.wait_for(lambda t: not any(t.undecided))["awaits_pairing"]


def test_an_event_of_one_cannot_start_and_can_be_cancelled(club, director):
    event = Event(club, 1, director=director, start=False)
    with refused("bad_request", "at least two"):
        event.direct("StartTournament")
    assert event.direct("EndTournament")["ending"] == "cancelled"
    with refused("game_over"):
        event.enter()
