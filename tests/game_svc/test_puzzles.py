"""The daily puzzle, made by the real computer and judged with the real list."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from sqlalchemy import delete

from game_svc.model.puzzle import MAX_TRIES, streaks
from game_svc.storage import schema
from game_svc.storage.puzzles import find_puzzle
from letterhall.rules import action_to_json
from letterhall.runtime.errors import ServiceError
from tests.game_svc.client import refused
from tests.support.puzzles import lesser_words
from tests.support.waiting import wait_until

DAY = 86_400


def puzzle_of(client, rules="letterpress", **more):
    def once_made():
        try:
            return client.GetPuzzle(rules=rules, **more)["puzzle"]
        except ServiceError as error:
            if error.code != "unavailable":
                raise

    return wait_until(once_made, "the puzzle")


def answer_to(club, puzzle):
    with club.engine.begin() as connection:
        return action_to_json(find_puzzle(connection, puzzle["id"]).answer)


def tried(client, puzzle, action):
    return client.TryPuzzle(puzzle_id=puzzle["id"], action=action)["puzzle"]


def solve(club, player, **more):
    puzzle = puzzle_of(player, "letterio", **more)
    return tried(player, puzzle, answer_to(club, puzzle))


def test_the_answer_comes_only_with_the_end(club):
    ada, puzzle = club.guest(), puzzle_of(club.anyone)
    assert puzzle["owners"] == puzzle["view"]["owners"]
    replies = [tried(ada, puzzle, miss) for miss in lesser_words(puzzle, MAX_TRIES)]
    *earlier, last = replies
    answer = last["answer"]
    assert (last["state"], answer["points"]) == ("failed", puzzle["target"])
    for reply in (puzzle, *earlier, puzzle_of(club.guest()), puzzle_of(club.anyone)):
        assert reply["state"] == "open"
        assert not {"answer", "crowd"} & reply.keys()
        assert answer["word"] not in str(reply)
    for each in last["tries"]:
        shared = sum(min(each["word"].count(c), answer["word"].count(c)) for c in set(each["word"]))
        assert (sum(each["hits"]), each["points"] < puzzle["target"]) == (shared, True)
    assert tried(ada, puzzle, answer["action"])["tries"] == last["tries"]


def test_refused_and_repeated_moves_cost_no_try(club):
    ada, puzzle = club.guest(), puzzle_of(club.anyone)
    [miss] = lesser_words(puzzle, 1)
    cells = miss["cells"]
    with refused("not_a_word"):
        tried(ada, puzzle, miss | {"cells": sorted(cells)})
    with refused("bad_request", f"{puzzle['length']} letters"):
        tried(ada, puzzle, miss | {"cells": cells[:3]})
    with refused("bad_placement"):
        tried(ada, puzzle, miss | {"cells": ["Z9", *cells[1:]]})
    with refused("bad_request"):
        tried(ada, puzzle, {"type": "pass"})
    assert [len(tried(ada, puzzle, miss)["tries"]) for _ in range(2)] == [1, 1]


def test_tries_sent_at_once_are_all_counted(club):
    ada, puzzle = club.guest(), puzzle_of(club.anyone)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(partial(tried, ada, puzzle), lesser_words(puzzle, 8)))
    after = puzzle_of(ada)
    assert (len(after["tries"]), after["state"]) == (MAX_TRIES, "failed")


def test_everyone_is_counted_until_they_leave(club):
    ada, ben = club.guest(), club.guest()
    solved = solve(club, ada, day="2025-12-25")
    assert solved["tries"][0]["squares"] == len(solved["answer"]["action"]["tiles"])
    give_up = partial(ben.GiveUpPuzzle, puzzle_id=solved["id"])
    assert give_up()["puzzle"]["crowd"] == {"solved_in": [1, 0, 0, 0], "failed": 1}
    assert ada.GiveUpPuzzle(puzzle_id=solved["id"])["puzzle"]["state"] == "solved"
    ada.DeleteAccount()
    assert give_up()["puzzle"]["crowd"] == {"solved_in": [0, 0, 0, 0], "failed": 1}


@pytest.mark.parametrize(
    ("code", "asked"),
    [
        ("bad_request", {"rules": "chess"}),
        ("bad_request", {"day": "yesterday"}),
        ("bad_request", {"words": "klingon"}),
        ("not_found", {"words": "x" * 1000}),
        ("not_found", {"words": "\0"}),
        ("not_found", {"day": "2026-01-02"}),
        ("not_found", {"day": "2020-01-01"}),
    ],
)
def test_a_puzzle_that_there_is_not(club, code, asked):
    with refused(code):
        club.anyone.GetPuzzle(**{"rules": "letterio"} | asked)


@pytest.mark.parametrize("name", ["x", "chess.standard.2026-01-01", "letterio.standard.2026-01-02"])
def test_giving_up_shows_no_answer_of_a_puzzle_that_there_is_not(club, name):
    with refused("not_found"):
        club.guest().GiveUpPuzzle(puzzle_id=name)


@pytest.mark.heavy
def test_a_streak_is_of_puzzles_solved_on_their_own_days(own_club):
    club, ada = own_club, own_club.account()
    assert solve(club, ada, day="2025-12-31")["streak"] == 0
    assert solve(club, ada)["streak"] == 1
    club.wait(DAY)
    assert puzzle_of(ada, "letterio")["streak"] == 1
    second = solve(club, ada)
    assert second["streak"] == 2
    assert [day["state"] for day in second["week"]] == ["open"] * 4 + ["solved"] * 3


def test_a_missed_day_ends_a_streak():
    assert streaks([], 9) == (0, 0)
    assert streaks([1, 2, 3, 7, 8, 8], 9) == (2, 3)
    assert streaks([1, 2, 3, 7], 9) == (0, 3)


@pytest.mark.heavy
def test_it_is_the_same_on_another_replica_after_a_restart_and_when_made_again(own_club):
    club, nobody = own_club, own_club.anyone
    first = puzzle_of(nobody, "letterio")
    if club.engine.name == "postgresql":
        assert puzzle_of(nobody.on(club.add_replica()), "letterio") == first
    club.restart()
    assert puzzle_of(nobody, "letterio") == first
    club.execute(delete(schema.puzzles))
    assert puzzle_of(nobody, "letterio") == first


def test_a_word_that_the_hall_comes_to_avoid_changes_the_puzzle(club):
    admin, ada = club.admin(), club.guest()
    before = solve(club, ada, day="2025-12-30")
    word = before["answer"]["word"]
    admin.SetFamily(on=True, add=[word.lower()])
    after = puzzle_of(ada, "letterio", day="2025-12-30")
    admin.SetFamily(on=False, remove=admin.GetFamily()["family"]["words"])
    assert (after["state"], after["board"] != before["board"]) == ("solved", True)
    assert word not in str([after["view"], after["answer"]])
