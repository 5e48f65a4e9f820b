"""Two replicas on one database. On SQLite they stand for a hall that was started twice."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import text

from game_svc.storage import schema
from tests.game_svc.client import column, is_over, outcome, refused
from tests.rules.table import across
from tests.support.waiting import wait_until

RACKS = "CATSERN", "DOGSERN"


@pytest.fixture(scope="module")
def other(club):
    return club.add_replica()


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(outcome, calls))


def race(club, *calls):
    """Each call has read the game and is checking its words before any may go on."""
    with ThreadPoolExecutor(len(calls)) as pool, club.lexicon.holding("CheckWords") as arrival:
        racing = [pool.submit(outcome, call) for call in calls]
        arrival(len(calls))
    return [call.result() for call in racing]


def test_players_change_replica_between_moves(club, other):
    game, ada, bob = club.crossword(*RACKS)
    ada.act(game, across("H8", "CAT"), turn=0)
    bob.on(other).act(game, across("K8", "S"), turn=1)
    assert ada.act(game, "pass", turn=2)["board"] == bob.on(other).view(game)["board"]
    # This replica remembers turn 2, but the stored game has moved on.
    bob.act(game, "pass", turn=3)
    with refused("stale_turn"):
        bob.on(other).act(game, "pass", turn=3)


def test_of_two_moves_for_one_turn_exactly_one_stands(club, other):
    game, ada, _ = club.crossword(*RACKS)
    answers = race(
        club,
        lambda: ada.act(game, across("H8", "CAT")),
        lambda: ada.on(other).act(game, across("H8", "CARE")),
    )
    answers.remove("stale_turn")
    assert ada.view(game)["history"] == answers[0]["history"]
    assert answers[0]["turn"] == 1


def test_one_request_sent_to_both_succeeds_twice_and_applies_once(club, other):
    game, ada, _ = club.crossword(*RACKS, bag="ABCDEFGHIJKLMNOPQRST")
    sent = {"action": across("H8", "CAT"), "request_id": "twice", "turn": 0}
    first, second = race(
        club, lambda: ada.act(game, **sent), lambda: ada.on(other).act(game, **sent)
    )
    assert first == second == ada.view(game)
    assert first["turn"] == 1


def test_of_two_challenges_the_first_counts(club, other):
    game, ada, bob, cy = club.crossword(*RACKS, RACKS[1], challenge="strict")
    ada.act(game, across("H8", "TCA"))
    answers = race(
        club, lambda: bob.act(game, "challenge"), lambda: cy.on(other).act(game, "challenge")
    )
    assert answers.count("stale_turn") == 1
    assert column(ada.view(game)["history"], "type") == ["play", "challenge"]


def test_a_move_and_a_message_at_once_are_both_kept(club, other):
    game, ada, bob = club.crossword(*RACKS)
    with ThreadPoolExecutor() as pool, club.lexicon.holding("CheckWords") as arrival:
        moving = pool.submit(ada.act, game, across("H8", "CAT"))
        arrival()
        bob.on(other).SendChat(game_id=game, text="Good luck")
    assert (moving.result()["turn"], column(moving.result()["chat"], "text")) == (1, ["Good luck"])


def test_the_last_seat_goes_to_one_player_and_the_game_is_dealt_once(club, other):
    ada, rivals = club.guest(), [club.guest(), club.guest().on(other)]
    game = ada.create()
    answers = at_once(*(lambda r=rival: r.JoinGame(game_id=game) for rival in rivals))
    rivals.pop(answers.index("table_full"))
    at_once(
        lambda: ada.on(other).StartGame(game_id=game), lambda: rivals[0].StartGame(game_id=game)
    )
    assert ada.view(game)["status"] == "playing"
    assert len(club.rows(schema.journal, game_id=game)) == 1


def test_a_deadline_is_acted_on_and_rated_once(club, other):
    ada, bob = club.account(), club.account()
    options = {"rated": True, "clock": {"turn_seconds": 5}}
    games = [
        club.crossword(*RACKS, players=pair, **options)[0] for pair in [(ada, bob), (bob, ada)] * 3
    ]
    pairs = [(ada, bob), (bob.on(other), ada.on(other))] * 3
    for game, (first, second) in zip(games, pairs, strict=True):
        first.act(game, across("H8", "CAT"))
        second.act(game, "pass")
    club.wait(5)
    changes = [ada.wait_for(game, is_over) for game in games]
    (rating,) = ada.GetProfile(player_id=ada.id)["ratings"]
    assert rating["games"] == len(rating["history"]) == 6
    assert rating["rating"] == 1500 + sum(v["seats"][v["you"]]["rating_change"] for v in changes)


def test_news_of_moves_lists_and_sessions_reaches_the_other_replica(club, other):
    game, ada, bob = club.crossword(*RACKS, listed=True)
    far = bob.on(other)
    with (
        far.watching(game) as live,
        far.watching(my_games={}) as mine,
        far.watching(lobby={}) as lobby,
    ):
        live.next(), mine.next(), lobby.next()
        ada.act(game, across("H8", "CAT"))
        assert live.next() == bob.view(game)
        assert mine.next()["waiting_for_you"] == 1
        assert lobby.next() == bob.GetLobby()

        table = bob.create()
        assert table in column(mine.next()["games"], "id")
        bob.SignOut()
        with refused("unauthenticated"):
            live.next()


def test_a_replica_that_lost_its_connections_reads_what_it_missed(open_club, postgres_url):
    with open_club(postgres_url) as club:
        other = club.add_replica()
        game, ada, bob = club.crossword(*RACKS)
        with bob.on(other).watching(game) as live:
            live.next()
            # As a restart of the database would, with a move stored before anyone listens again.
            others = "datname = current_database() AND pid <> pg_backend_pid()"
            club.execute(
                text(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}")
            )
            wait_until(
                lambda: outcome(ada.act, game, "pass", turn=0, request_id="1") != "unavailable"
            )
            assert live.next()["turn"] == 1


def test_a_new_subscriber_is_not_shown_what_a_replica_remembers(club, other, monkeypatch):
    game, ada, bob = club.crossword(*RACKS, clock={"turn_seconds": 600})
    bob.on(other).view(game)
    ada.act(game, across("H8", "CAT"))
    assert other.hall.store.remembered(game).game.turn == 0
    read = other.hall.store.load_many

    # Front ends that come back subscribe afresh and end an outage, in the same moment.
    async def read_as_an_outage_ends(game_ids):
        other.hall.hub.outage_ended()
        return await read(game_ids)

    monkeypatch.setattr(other.hall.store, "load_many", read_as_an_outage_ends)
    with bob.on(other).watching(game) as live:
        assert live.next()["turn"] == 1
