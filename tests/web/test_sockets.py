"""The live sockets and the one stream that feeds them."""

import json
import socket

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.api import open_socket
from tests.support.waiting import wait_until
from tests.web.scripted import metric

LIVE = "/games/g/live"
COOKIE = {"Cookie": "letterhall_session=mine"}


def receive(live):
    return json.loads(live.recv(timeout=60))


def greet(live, greeting="{}"):
    live.send(greeting)
    return receive(live)


def test_after_a_break_a_socket_catches_up_and_hears_nothing_twice(web, game_service):
    with open_socket(web.url, LIVE) as live:
        assert greet(live)["game"]["version"] == 1
        before = set(game_service.subscriptions)
        game_service.break_streams()
        wait_until(lambda: set(game_service.subscriptions) - before)
        game_service.publish()
        assert receive(live)["game"]["version"] == 2

        game_service.version = 7  # Changes that the stream missed.
        game_service.break_streams()
        assert receive(live)["game"]["version"] == 7

        game_service.deadline = 5000  # The outage is given back, with no new version.
        game_service.break_streams()
        assert receive(live)["game"]["deadline_at_ms"] == 5000


def test_a_closed_socket_ends_its_subscription(web, game_service):
    with open_socket(web.url, "/games/brief/live") as live:
        greet(live)
        assert len(game_service.watchers_of("brief")) == 1
    wait_until(lambda: not game_service.watchers_of("brief"))
    wait_until(lambda: metric(web, "letterhall_sockets_open") == 0)


def test_a_socket_that_does_not_read_delays_nobody_and_still_ends_up_current(web, game_service):
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16_384)
    narrow.connect(("127.0.0.1", web.port))
    with (
        open_socket(web.url, LIVE, sock=narrow, max_queue=1) as slow,
        open_socket(web.url, LIVE) as quick,
    ):
        greet(slow)
        greet(quick)
        for _ in range(100):
            game_service.publish(padding="x" * 200_000)
            assert receive(quick)["game"]["version"] == game_service.version
        assert metric(web, "letterhall_socket_updates_skipped_total") > 0

        versions = [receive(slow)["game"]["version"]]
        while versions[-1] != game_service.version:
            versions.append(receive(slow)["game"]["version"])
        assert versions == sorted(versions)
        assert len(versions) < 100


def test_a_ping_is_answered_and_other_messages_are_ignored(web):
    with open_socket(web.url, LIVE) as live:
        greet(live)
        live.send('{"hello": 1}')
        live.send('{"ping": 4}')
        assert receive(live) == {"pong": 4, "live": True}


def test_the_cookie_counts_from_our_own_origin(web, game_service):
    with open_socket(web.url, "/games/own/live", origin=web.url, additional_headers=COOKIE) as live:
        greet(live)
        assert game_service.watchers_of("own")[0].player_token == "mine"


@pytest.mark.parametrize("origin", [None, "null", "http://elsewhere.example", "http://127.0.0.1:1"])
def test_the_cookie_is_refused_from_any_other_origin(web, origin):
    with open_socket(web.url, LIVE, origin=origin, additional_headers=COOKIE) as live:
        assert greet(live)["error"]["code"] == "forbidden"


def test_a_token_counts_from_any_origin(web, game_service):
    options = {"origin": "http://elsewhere.example", "additional_headers": COOKIE}
    with open_socket(web.url, "/games/far/live", **options) as live:
        greet(live, '{"token": "theirs"}')
        assert game_service.watchers_of("far")[0].player_token == "theirs"


@pytest.mark.parametrize(
    ("path", "greeting", "code"),
    [
        (LIVE, "hello", "bad_request"),
        (LIVE, "", "bad_request"),
        (LIVE, b"\xff", "bad_request"),
        (LIVE, "[]", "bad_request"),
        (LIVE, '{"token": 7}', "bad_request"),
        (LIVE, r'{"token": "\ud800"}', "bad_request"),
        (LIVE, r'{"token": "\u0000"}', "unauthenticated"),
        ("/games/%00/live", "{}", "not_found"),
        ("/nothing", "{}", "not_found"),
    ],
)
def test_a_bad_opening_gets_an_error_and_a_close(web, path, greeting, code):
    with open_socket(web.url, path) as live:
        assert greet(live, greeting)["error"]["code"] == code
        with pytest.raises(ConnectionClosed, match="1008"):
            receive(live)


def test_an_oversized_message_closes_the_socket(web):
    with open_socket(web.url, LIVE) as live, pytest.raises(ConnectionClosed, match="1009"):
        greet(live, json.dumps({"token": "x" * 5000}))


def test_a_full_worker_turns_sockets_away_until_one_closes(start_web):
    web = start_web(max_sockets=1)
    with open_socket(web.url, LIVE) as first:
        greet(first)
        with open_socket(web.url, LIVE) as second:
            assert receive(second)["error"]["code"] == "unavailable"
    wait_until(lambda: metric(web, "letterhall_sockets_open") == 0)
    with open_socket(web.url, LIVE) as third:
        assert "game" in greet(third)
        web.stop()
        with pytest.raises(ConnectionClosed, match="1012"):
            receive(third)
