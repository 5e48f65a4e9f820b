"""Rate limits and bounded queues. Each replica keeps its own, so one kind of database will do."""

import asyncio
import threading

import pytest

from game_svc.support import limits
from game_svc.support.threads import Threads
from game_svc.tables import admission
from letterhall.runtime.errors import ServiceError
from tests.game_svc.client import PASSWORD, Client, outcome, refused
from tests.rules.table import across

RACKS = "CATSERN", "DOGSERN"


@pytest.fixture(scope="module")
def club(open_club, tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('limits') / 'club.db'}"
    with open_club(url, no_rate_limits=False) as opened:
        yield opened


def allowed(call):
    """How many calls pass before a limit refuses one."""
    return next(n for n in range(1000) if outcome(call) == "rate_limited")


def test_new_players_are_limited_by_network_with_room_for_a_school(club):
    assert allowed(lambda: club.guest(address="2001:db8::1")) == 300
    with refused("rate_limited", "Try again in 2 s") as refusal:
        club.guest(address="2001:db8::ffff")
    assert refusal.value.details == {"retry_after": 2}
    club.guest(address="2001:db8:0:1::1")
    club.wait(2)
    assert allowed(lambda: club.guest(address="2001:db8::1")) == 1


def test_reports_are_limited(club):
    club.admin()
    ada, bob = club.guest(), club.guest()
    assert allowed(lambda: ada.ReportPlayer(player_id=bob.id, reason="Rude")) == 5


def test_an_ipv4_address_counts_the_same_however_it_is_written():
    assert limits.network_of("::ffff:192.0.2.7") == limits.network_of("192.0.2.7")
    assert limits.network_of("192.0.2.8") != limits.network_of("192.0.2.7")


def test_only_refused_words_count_and_once_limited_a_player_learns_nothing(club):
    game, ada, bob = club.crossword(*RACKS)
    for _ in range(limits.REFUSED_WORDS.burst):
        assert outcome(ada.act, game, across("A1", "CAT"), turn=0) == "bad_placement"
    assert allowed(lambda: ada.act(game, across("H8", "TCA"), turn=0)) == 30
    with refused("rate_limited"):
        ada.act(game, across("H8", "CAT"))
    ada.act(game, "pass")
    assert bob.act(game, across("H8", "DOG"))["turn"] == 2


def test_guessing_a_password_is_limited_without_locking_its_owner_out(club):
    ada, guesser = club.account(), Client(club, address="198.51.100.9")
    assert allowed(lambda: guesser.SignIn(name=ada.name, password="a wild guess")) == 10
    with refused("rate_limited"):
        guesser.SignIn(name=ada.name.upper(), password=PASSWORD)
    assert club.anyone.SignIn(name=ada.name, password=PASSWORD)["player"] == ada.player


def test_tables_and_chat_are_limited_for_each_player(club):
    ada, bob = club.guest(), club.guest()
    assert allowed(ada.create) == 60
    game = bob.create()
    ada.JoinGame(game_id=game)
    assert allowed(lambda: ada.SendChat(game_id=game, text="Hello")) == 20
    bob.SendChat(game_id=game, text="Hello")


def test_a_player_has_only_so_many_games_going(club, monkeypatch):
    monkeypatch.setattr(admission, "MAX_SEATS_HELD", 2)
    ada, table = club.guest(), club.guest().create()
    first, _ = ada.create(), ada.create()
    with refused("forbidden", "2 games going"):
        ada.JoinGame(game_id=table)
    with refused("forbidden", "2 games going"):
        ada.create()
    ada.LeaveGame(game_id=first)
    ada.create()


def test_work_beyond_the_backlog_is_refused_at_once():
    async def overload():
        threads, free = Threads("test", 1, backlog=2), threading.Event()
        accepted = [asyncio.create_task(threads.run(free.wait)) for _ in range(3)]
        await asyncio.sleep(0)
        try:
            with pytest.raises(ServiceError, match="busy"):
                await threads.run(int)
        finally:
            free.set()
        await asyncio.gather(*accepted)
        assert await threads.run(int) == 0
        threads.close()

    asyncio.run(overload())


def test_a_repeat_of_a_stored_request_succeeds_whatever_the_limits(club):
    ada, bob = club.guest(), club.account()
    game, *_ = club.crossword(*RACKS, players=[ada, None])
    requests = [
        lambda: ada.SendChat(game_id=game, text="Hello", request_id="chat"),
        lambda: ada.CreateGame(
            rules="letterio", opponents=["open"], invite=bob.name, request_id="table"
        ),
        lambda: ada.PairPlayer(rules="literati", seats=2, request_id="pair"),
    ]
    first = [request()["id"] for request in requests]
    assert allowed(lambda: ada.SendChat(game_id=game, text="More")) == limits.CHAT.burst - 1
    allowed(ada.create)
    allowed(lambda: ada.InvitePlayer(game_id=first[1], name=bob.name))
    allowed(lambda: ada.JoinGame(game_id=game))
    assert [request()["id"] for request in requests] == first
