"""Nothing is stored for a player who has been deleted or banned, whatever was on its way."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from game_svc.storage import schema
from game_svc.storage.players import erase_player, set_banned
from game_svc.storage.saving import save_tables
from tests.game_svc.client import PASSWORD, PATIENCE_SECONDS, column, outcome
from tests.rules.table import across

RACKS = "CATSERN", "DOGSERN"


@contextmanager
def held_back(club, call, before):
    """Makes the call, and keeps its write of that kind waiting until the block ends."""
    database, arrived, go = club.replica.hall.database, threading.Event(), threading.Event()
    write = database.write

    async def write_later(query, *arguments):
        if query is before and not arrived.is_set():
            arrived.set()
            await asyncio.to_thread(go.wait, PATIENCE_SECONDS)
        return await write(query, *arguments)

    with pytest.MonkeyPatch.context() as patch, ThreadPoolExecutor(1) as pool:
        patch.setattr(database, "write", write_later)
        under_way = pool.submit(outcome, call)
        try:
            assert arrived.wait(PATIENCE_SECONDS)
            yield under_way
        finally:
            go.set()


def delete(club, player):
    player.DeleteAccount(password=PASSWORD)


def ban(club, player):
    with club.engine.begin() as connection:
        set_banned(connection, player.id, True)


@pytest.mark.parametrize("remove", [delete, ban])
@pytest.mark.parametrize("write", ["join", "create", "pair", "rematch", "chat", "invite"])
def test_a_write_that_was_on_its_way_is_not_stored(club, write, remove):
    game, ada, bob = club.crossword(*RACKS)
    ada.act(game, "resign")
    table = bob.create(opponents=["open", "open"])
    if write == "invite":
        ada.JoinGame(game_id=table)
    call = {
        "join": lambda: ada.JoinGame(game_id=table),
        "create": ada.create,
        "pair": lambda: ada.PairPlayer(rules="literati", seats=2),
        "rematch": lambda: ada.Rematch(game_id=game),
        "chat": lambda: ada.SendChat(game_id=game, text="Too late"),
        "invite": lambda: ada.InvitePlayer(game_id=table, name=club.account().name),
    }[write]
    with held_back(club, call, before=save_tables) as under_way:
        remove(club, ada)
        stored = club.rows(schema.seats), club.rows(schema.chat)
    assert under_way.result() == "unauthenticated"
    assert (club.rows(schema.seats), club.rows(schema.chat)) == stored


@pytest.mark.parametrize(("offer", "code"), [("invite", "not_found"), ("rematch", "forbidden")])
def test_no_seat_is_kept_for_a_player_who_has_just_been_deleted(club, offer, code):
    game, ada, bob = club.crossword(*RACKS, players=[club.account(), None])
    ada.act(game, "resign")
    call = {
        "invite": lambda: bob.InvitePlayer(game_id=table, name=ada.name),
        "rematch": lambda: bob.Rematch(game_id=game),
    }[offer]
    table = bob.create()
    with held_back(club, call, before=save_tables) as under_way:
        delete(club, ada)
    assert under_way.result() == code
    assert club.rows(schema.seats, player_id=ada.id, ended_at_ms=None) == []


def test_a_seat_taken_while_the_account_is_being_deleted_is_given_up_too(club):
    ada, bob = club.account(), club.guest()
    table = bob.create()
    with held_back(club, lambda: delete(club, ada), before=erase_player) as deleting:
        ada.JoinGame(game_id=table)
    assert deleting.result() is None
    assert column(bob.view(table)["seats"], "kind") == ["person", "open"]


def test_a_deleted_player_gets_no_rating_and_open_pages_lose_the_name(club):
    game, ada, bob, cy = club.crossword(*RACKS, RACKS[0], rated=True)
    ended, *_ = club.crossword(*RACKS, players=[ada, bob])
    ada.act(ended, "resign")
    ada.act(game, across("H8", "CAT"))
    for player in (bob, cy):
        player.act(game, "pass")
    with bob.watching(game) as playing, bob.watching(ended) as over:
        assert playing.next()["seats"][0]["name"] == over.next()["seats"][0]["name"] == ada.name
        delete(club, ada)
        for page in (playing, over):
            page.until(lambda view: view["seats"][0]["name"] == "Former player")

    assert column(bob.act(game, "resign")["seats"], "rating_change") == [None, -162, 162]
    for table in (schema.ratings, schema.rating_history):
        assert club.rows(table, player_id=ada.id) == []


def test_the_last_account_of_a_rated_game_is_not_rated_alone(club):
    game, ada, bob, cy = club.crossword(*RACKS, RACKS[0], rated=True)
    ada.act(game, across("H8", "CAT"))
    for player in (bob, cy):
        player.act(game, "pass")
    delete(club, ada)
    # Deleting resigns first, but the first release could leave a deleted player in a game.
    with club.engine.begin() as connection:
        erase_player(connection, bob.id, [game], club.now_ms)
    assert cy.act(game, "resign")["status"] == "finished"
    assert cy.GetProfile(player_id=cy.id)["ratings"] == []
