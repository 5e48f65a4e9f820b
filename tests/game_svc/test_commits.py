"""Moves that arrive together share a commit, and word checks share a stream."""

import asyncio
from dataclasses import replace

from game_svc.model.requests import Request
from game_svc.storage.database import Conflict
from letterhall.runtime.errors import ServiceError
from tests.game_svc.club import on_loop
from tests.rules.table import across

RACKS = "CATSERN", "DOGSERN"


def save_at_once(club, monkeypatch, *saves):
    """Each is a table and a request. Returns each outcome, and how many transactions it took."""
    hall, transactions = club.replica.hall, []
    write = hall.database.write

    def counted(query, *arguments):
        transactions.extend([query] if query.__name__.startswith("save_") else [])
        return write(query, *arguments)

    async def save_all():
        saving = (hall.store.save(table, replace(table), request) for table, request in saves)
        return await asyncio.gather(*saving, return_exceptions=True)

    monkeypatch.setattr(hall.database, "write", counted)
    outcomes = [getattr(each, "version", type(each)) for each in on_loop(save_all())]
    return outcomes, len(transactions)


def test_a_move_that_came_too_late_fails_alone_in_a_shared_commit(club, monkeypatch):
    first, second = (club.stored(club.crossword(*RACKS)[0]) for _ in range(2))
    saves = (first, None), (second, None), (first, None)
    outcomes, transactions = save_at_once(club, monkeypatch, *saves)
    assert outcomes == [first.version + 1, second.version + 1, Conflict]
    assert transactions == 1
    assert [club.stored(table.id).version for table in (first, second)] == outcomes[:2]


def test_a_request_id_that_is_taken_fails_only_its_own_move(club, monkeypatch):
    tables = [club.stored(club.crossword(*RACKS)[0]) for _ in range(3)]
    requests = [Request.of(tables[0].id, name) for name in ("same", "same", "other")]
    outcomes, _ = save_at_once(club, monkeypatch, *zip(tables, requests, strict=True))
    assert outcomes[:2].count(Conflict) == 1
    stored = [club.stored(table.id).version - table.version for table in tables]
    assert stored == [int(outcome is not Conflict) for outcome in outcomes]
    assert stored[2] == 1


def test_checks_that_wait_together_each_get_their_own_answer(club):
    lexicon = club.replica.hall.lexicon

    async def check_all():
        asked = ("standard", ["CAT", "TCA"]), ("nothing", ["CAT"]), ("standard", ["DOG"])
        checks = (lexicon.check(name, "", words) for name, words in asked)
        return await asyncio.gather(*checks, return_exceptions=True)

    first, missing, last = on_loop(check_all())
    assert (first[0], last[0]) == ({"CAT"}, {"DOG"})
    assert isinstance(missing, ServiceError)


def test_a_lexicon_of_the_first_release_still_answers_every_check(club):
    game, ada, _ = club.crossword(*RACKS)
    with club.lexicon.without_streams():
        assert ada.act(game, across("H8", "CAT"))["turn"] == 1
