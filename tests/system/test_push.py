"""Notices through the public API, from replicas that are killed."""

import pytest

from tests.support.api import Player, Refused, in_turn_order, start_game
from tests.support.push_service import HANG, PushService, verify_vapid

GAMES = 6


@pytest.mark.heavy
def test_every_due_notice_arrives_though_its_replica_is_killed(
    start_service, lexicon_service, postgres_url
):
    with PushService() as service:
        settings = {"database_url": postgres_url, "lexicon_address": lexicon_service.address}
        settings |= {"push_host": service.host, "no_rate_limits": True, "wait": False}
        replicas = [start_service("game", **settings) for _ in range(2)]
        webs = [start_service("web", game_address=each.address, wait=False) for each in replicas]
        for each in (*replicas, *webs):
            each.wait_ready()
        url, tables = webs[0].url, []
        for _ in range(GAMES):
            players = Player.guest(url), Player.guest(url)
            game = start_game(*players, clock={"turn_seconds": 86_400})
            players = in_turn_order(game, *players)
            phones = service.subscriber(201), service.subscriber(HANG, 201)
            tables.append((game, players, phones))
            body = phones[1].subscription | {"expirationTime": None}
            key = players[1].send("PUT", "/me/push", json=body).json()["push_key"]

        # Killed while the push service has each request, and has answered none.
        for game, (mover, _), _ in tables:
            mover.move(mover.view(game))
        firsts = [phones[1].next() for _, _, phones in tables]
        replicas[0].kill()
        for first, (game, _, phones) in zip(firsts, tables, strict=True):
            repeat = phones[1].next()
            verify_vapid(repeat.headers["Authorization"], key)
            assert (repeat["tag"], repeat.headers["Topic"]) == (game, first.headers["Topic"])
            assert repeat.text == first.text

        # Killed as soon as the moves are stored, with no other replica up.
        for _, players, phones in tables:
            for player in players:
                player.url = webs[1].url
            players[0].send("PUT", "/me/push", json=phones[0].subscription)
        for game, (_, mover), _ in tables:
            mover.move(mover.view(game))
        replicas[1].kill()
        replicas[0].start()
        for game, _, phones in tables:
            assert (phones[0].next()["kind"], phones[0].received[0]["tag"]) == ("turn", game)


def test_a_hall_allows_only_the_push_services_that_it_was_given(hall):
    player = Player.guest(hall.url)
    with PushService() as service:
        subscription = service.subscriber().subscription
        for body in (subscription, {"endpoint": subscription["endpoint"]}, {"keys": 1}):
            with pytest.raises(Refused, match="400"):
                player.send("PUT", "/me/push", json=body)
        assert service.connections == 0
    player.send("DELETE", "/me/push")
    assert player.get("/me/notices")["devices"] == 0
