"""Live updates on one replica."""

import asyncio
import threading
from types import SimpleNamespace

import pytest

from game_svc.live import hub
from game_svc.support.loops import Backlog
from tests.game_svc.client import Watch, column, refused
from tests.rules.table import across

RACKS = "CATSERN", "DOGSERN"


def test_one_stream_gives_each_player_their_own_view_and_all_watchers_one(club):
    game, ada, bob = club.crossword(*RACKS)
    tokens = {1: ada.token, 2: bob.token, 3: "", 4: club.guest().token}
    with Watch(club.replica) as stream:
        for number, token in tokens.items():
            stream.send(subscription=number, player_token=token, game_id=game)
            assert stream.receive().subscriptions == [number]
        ada.act(game, "pass")
        updates = [stream.receive() for _ in range(3)]
        racks = {tuple(sorted(update.subscriptions)): update.game.rack for update in updates}
        assert racks == {(1,): RACKS[0], (2,): RACKS[1], (3, 4): ""}

        for number in (1, 3, 4):
            stream.send(subscription=number, cancel=True)
        stream.send(subscription=5, game_id="nothing")
        assert stream.receive().error.code == "not_found"
        bob.act(game, "pass")
        ada.act(game, across("H8", "CAT"))
        updates = [stream.receive() for _ in range(2)]
        assert [(u.subscriptions, u.game.turn) for u in updates] == [([2], 2), ([2], 3)]


def test_a_bad_token_or_a_full_stream_ends_that_subscription_only(club, monkeypatch):
    monkeypatch.setattr(hub, "MAX_SUBSCRIPTIONS", 1)
    game = club.guest().create()
    with Watch(club.replica) as stream:
        stream.send(subscription=1, player_token="lh_forged", game_id=game)
        with refused("unauthenticated"):
            stream.next()
        stream.send(subscription=2, my_games={})
        with refused("unauthenticated"):
            stream.next()
        stream.send(subscription=3, game_id=game)
        assert stream.next()["id"] == game
        stream.send(subscription=4, game_id=game)
        with refused("unavailable"):
            stream.next()


def test_a_watcher_who_takes_a_seat_gets_that_seats_view(club):
    ada, bob = club.guest(), club.guest()
    game = ada.create()
    with bob.watching(game) as live:
        assert live.next()["you"] is None
        bob.JoinGame(game_id=game)
        assert live.next()["you"] == 1
        ada.SetSeat(game_id=game, seat=1, opponent="normal")
        assert live.next()["you"] is None
        ada.StartGame(game_id=game)
        assert live.next()["rack"] is None


def test_the_lobby_follows_tables_and_marks_the_viewers_own(club):
    ada, bob = club.guest(), club.guest()
    other = bob.create(listed=True)
    with ada.watching(lobby={}) as live:
        assert other in column(live.next()["tables"], "id")
        game = ada.create(listed=True)
        assert live.next() == ada.GetLobby() != club.anyone.GetLobby()
        bob.JoinGame(game_id=game)
        ada.StartGame(game_id=game), bob.StartGame(game_id=game)
        lobby = live.until(lambda lobby: game in column(lobby["games"], "id"))
    assert game not in column(lobby["tables"], "id")


def test_my_games_follows_invitations_moves_and_results(club):
    ada, bob = club.account(), club.guest()
    game, *_ = club.crossword(*RACKS, players=[bob, ada])
    with ada.watching(my_games={}) as live:

        def catches_up(waiting):
            now = ada.ListMyGames()
            assert live.until(lambda mine: mine == now)["waiting_for_you"] == waiting

        catches_up(waiting=0)
        bob.act(game, across("H8", "CAT"))
        catches_up(waiting=1)
        table = bob.create()
        bob.InvitePlayer(game_id=table, name=ada.name)
        catches_up(waiting=2)
        bob.SetSeat(game_id=table, seat=1, opponent="open")
        catches_up(waiting=1)
        ada.act(game, "resign")
        catches_up(waiting=0)


def test_a_backlog_pauses_even_if_more_arrives_while_it_works(monkeypatch):
    log = []

    async def handle(batch):
        log.append(batch)
        if len(log) < 9:
            backlog.add("again")

    async def sleep(seconds):
        if threading.current_thread() is not threading.main_thread():  # The module's replica.
            return await asyncio.sleep(seconds)
        log.append(seconds)
        if len(log) > 3:
            raise TimeoutError
        return None

    monkeypatch.setattr(
        "game_svc.support.loops.asyncio", SimpleNamespace(Event=asyncio.Event, sleep=sleep)
    )
    backlog = Backlog(handle, batch=5, pause=0.5)
    backlog.add_all(["a", "b", "a"])
    with pytest.raises(TimeoutError):
        asyncio.run(backlog.run())
    assert log == [["a", "b"], 0.5, ["again"], 0.5]


def test_a_players_pages_share_one_list_and_a_games_own_page_is_spared_its_moves(club):
    game, ada, _ = club.crossword(*RACKS)
    with Watch(club.replica) as stream:
        for number, watched in {1: "", 2: "", 3: game}.items():
            page = {"my_games": {}, "watched_game_id": watched}
            stream.send(subscription=number, player_token=ada.token, **page)
            assert stream.receive().subscriptions == [number]
        ada.act(game, "pass")
        update = stream.receive()
        assert (sorted(update.subscriptions), update.my_games.waiting_for_you) == ([1, 2], 0)
