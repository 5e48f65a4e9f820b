"""Each finished game is in its players' records exactly once."""

import gzip
import json
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from sqlalchemy import event, select

from game_svc.people import counting
from game_svc.people.profiles import profile_of
from game_svc.storage import records, schema
from game_svc.storage.contacts import find_accounts
from game_svc.storage.duels import list_duels
from game_svc.storage.engines import database_url as parse_url
from game_svc.storage.engines import is_postgresql
from tests.game_svc.client import Client, is_over
from tests.game_svc.test_formats import FOLDER, restore
from tests.game_svc.test_people import RACKS, beat
from tests.rules.table import across, cells
from tests.support.waiting import wait_until


def record_of(player, rules="letterio", viewer=None):
    found = (viewer or player).GetProfile(player_id=player.id)["records"]
    return next((record for record in found if record["rules"] == rules), None)


def against(player, viewer):
    return tuple(viewer.GetProfile(player_id=player.id)["against_you"].values())


def uncounted(club):
    return club.execute(select(schema.seats).where(schema.UNCOUNTED))


def test_totals_and_bests_leave_out_withdrawn_words_and_abandoned_games(club):
    ada, bob = club.guest(), club.guest()
    options = {"players": [ada, bob], "challenge": "strict", "listed": True}
    bingo, *_ = club.crossword("RETAINS", "QUIZJAX", **options)
    score = ada.act(bingo, across("H8", "RETAINS"))["seats"][0]["score"]
    bob.act(bingo, across("B9", "QUIZJAX"))
    assert ada.act(bingo, "challenge")["history"][1]["withdrawn"]
    ada.act(bingo, "resign")
    club.wait(0.001)
    small = ada.view(beat(club, ada, bob))["seats"][0]["score"]
    abandoned, *_ = club.crossword(*RACKS, players=[ada, bob])
    assert ada.act(abandoned, "resign")["status"] == "abandoned"

    best = {"score": score, "at_ms": club.now_ms - 2, "game_id": bingo}
    assert record_of(ada) == {
        "rules": "letterio",
        "games": 2,
        "wins": 1,
        "losses": 1,
        "draws": 0,
        "average_score": (score + small) / 2,
        "best_game": best | {"word": None},
        "best_word": best | {"word": "RETAINS"},
        "bingos": 1,
    }
    assert (record_of(bob)["best_word"], record_of(bob)["bingos"]) == (None, 0)
    assert against(ada, bob) == (1, 1, 0)


def test_against_you_is_that_players_side_and_goes_by_place_among_three(club):
    game, ada, bob, cy = club.crossword(*RACKS, RACKS[1])
    ada.act(game, across("H8", "CAT"))
    while not is_over(view := ada.view(game)):
        (ada, bob, cy)[view["to_move"]].act(game, "pass")
    assert [seat["place"] for seat in view["seats"]] == [1, 2, 2]
    assert [against(ada, bob), against(bob, ada), against(bob, cy)] == [
        (1, 0, 0),
        (0, 1, 0),
        (0, 0, 1),
    ]
    assert (record_of(bob)["losses"], record_of(bob)["draws"]) == (1, 0)
    assert against(ada, club.guest()) == (0, 0, 0)
    for viewer in (ada, club.anyone):
        assert viewer.GetProfile(player_id=ada.id)["against_you"] is None

    tied, *_ = club.crossword(RACKS[0], RACKS[0], players=[bob, cy])
    while not is_over(view := bob.view(tied)):
        (bob, cy)[view["to_move"]].act(tied, "pass")
    assert (against(bob, cy), record_of(bob)["draws"]) == ((0, 0, 2), 1)


def test_the_computer_counts_and_a_shared_device_only_head_to_head(club):
    ada, bob = club.guest(), club.guest()
    game, _ = club.crossword(*RACKS, players=[ada, "relaxed"], rules="literati")
    ada.act(game, across("H8", "CAT"))
    ada.act(game, "resign")
    assert record_of(ada, "literati")["losses"] == 1

    shared, *_ = club.letterpress("CATS DOGE RNIL", [ada, "local", bob], board_rows=["...."] * 3)
    ada.act(shared, cells("A1 B1 C1"))
    ada.act(shared, "pass")
    bob.act(shared, cells("A2 B2 C2"))
    for seat in (0, 1):
        ada.act(shared, "resign", seat=seat)
    assert record_of(ada, "letterpress") is None
    own = record_of(bob, "letterpress")
    assert (own["wins"], own["best_word"]["word"], own["bingos"]) == (1, "DOG", None)
    assert against(bob, ada) == (1, 0, 0)


def test_others_are_not_given_the_address_of_a_private_game(club):
    ada, bob, stranger = club.guest(), club.guest(), club.guest()
    private = beat(club, ada, bob)
    listed = beat(club, ada, bob, rules="literati", listed=True)
    assert record_of(ada)["best_game"]["game_id"] == private
    for viewer in (stranger, club.anyone):
        assert private not in json.dumps(viewer.GetProfile(player_id=ada.id))
        assert record_of(ada, viewer=viewer)["best_word"]["word"] == "CAT"
        assert record_of(ada, "literati", viewer)["best_word"]["game_id"] == listed


def test_a_game_counts_once_through_a_crash_and_races_and_in_any_order(club):
    ada, bob = club.guest(), club.guest()
    games = [beat(club, *pair) for pair in [(ada, bob), (bob, ada), (ada, bob)] * 2]

    def count(some, *, crash=False):
        with club.engine.begin() as connection:
            results, _ = counting.read_results(connection, dict.fromkeys(some))
            records.count_results(connection, some, results)
            if crash:
                raise InterruptedError

    with pytest.raises(InterruptedError):
        count(games, crash=True)
    count(games[-1:])
    count(games[-2:])
    other = club.add_replica()
    with ThreadPoolExecutor(8) as pool:
        viewers = [ada, bob, ada.on(other), bob.on(other)] * 2
        assert [record["games"] for record in pool.map(record_of, viewers)] == [6] * 8
    other.stop()
    assert against(ada, bob) == (4, 2, 0)
    own = record_of(ada)
    assert own["best_game"]["game_id"] == own["best_word"]["game_id"] == games[0]
    assert ada.ListPeople()["played"][0]["last_game"]["id"] == games[-1]


def test_a_look_counts_the_latest_games_and_the_job_the_rest(own_club, monkeypatch):
    club = own_club
    monkeypatch.setattr(counting, "BATCH", 2)
    wait_until(
        lambda: any(j.due_at_ms > club.now_ms for j in club.rows(schema.jobs, kind="records"))
    )
    ada, bob = club.guest(), club.guest()
    broken, *_ = [beat(club, *pair) for pair in [(bob, ada)] * 4 + [(ada, bob)] * 2]
    club.execute(schema.journal.update().filter_by(game_id=broken).values(events=[{"at_ms": 0}]))
    club.restart()
    profile = bob.GetProfile(player_id=ada.id)
    assert profile["counting"]
    assert profile["against_you"] == {"wins": 2, "losses": 0, "draws": 0}

    club.wait(counting.IDLE_SECONDS)
    wait_until(lambda: {seat.game_id for seat in uncounted(club)} == {broken})
    assert against(ada, bob) == (2, 3, 0)
    assert not bob.GetProfile(player_id=ada.id)["counting"]


def test_the_games_of_format_1_count(database_url, open_club, tmp_path):
    restore(1, parse_url(database_url, Path()), tmp_path)
    recorded = json.loads(gzip.decompress((FOLDER / "1.json.gz").read_bytes()))
    replies = defaultdict(list)
    for old in recorded["replies"]:
        replies[old["call"], old["token"]].append(old["reply"])
    checked = []
    with open_club(database_url, now_ms=recorded["now_ms"]) as club:
        wait_until(lambda: not uncounted(club))
        for token, (me,) in ((t, r) for (call, t), r in replies.items() if call == "GetMe"):
            player = Client(club, token, me["player"])
            finished = [view for view in replies["GetGame", token] if view["status"] == "finished"]
            for rules in ("letterio", "literati", "letterpress"):
                views = [view for view in finished if view["rules"] == rules]
                record = record_of(player, rules)
                assert as_viewed(views) == (record and as_recorded(record))
                checked += views
    assert len(checked) >= 12


def as_viewed(views):
    """From what the release of format 1 showed the player."""
    seats = [view["seats"][view["you"]] for view in views]
    scores = [seat["score"] for seat in seats]
    moves = [
        entry["score"]
        for view in views
        for entry in view["history"]
        if entry["seat"] == view["you"] and entry.get("score") is not None and entry.get("words")
    ]
    firsts = sum(seat["place"] == 1 for seat in seats)
    if not views:
        return None
    return (
        len(views),
        firsts,
        round(sum(scores) / len(views), 1),
        max(scores),
        max(moves, default=0),
    )


def as_recorded(record):
    word = record["best_word"]["score"] if record["best_word"] else 0
    firsts = record["wins"] + record["draws"]
    return record["games"], firsts, record["average_score"], record["best_game"]["score"], word


def test_a_profile_and_a_search_walk_the_indexes_made_for_them(club):
    ada = club.guest()
    with club.engine.begin() as connection:
        explain = "EXPLAIN" if is_postgresql(connection) else "EXPLAIN QUERY PLAN"
        by_name = (
            "players_by_prefix" if is_postgresql(connection) else "(name_key>? AND name_key<?)"
        )
        sent = []

        @event.listens_for(connection, "before_cursor_execute")
        def note(_connection, _cursor, statement, parameters, *_):
            sent.append((f"{explain} {statement}", parameters))

        def plans(query, *arguments):
            sent.clear()
            query(connection, *arguments)
            return str([connection.exec_driver_sql(*each).all() for each in list(sent)])

        assert "seats_to_count" in plans(records.find_uncounted, ada.id, 5, ())
        assert "seats_to_count" in plans(records.find_uncounted, None, 5, ())
        assert "seats_shown_to_all" in plans(profile_of, ada.id, "", None, club.now_ms)
        assert "seats_by_player" in plans(list_duels, ada.id)
        assert by_name in plans(find_accounts, ada.id, "mem")
