"""The short path: moves up a socket, and only changes down it."""

import json
import random
import uuid
from contextlib import contextmanager

import pytest

from tests.support.amateur import PASS, choose_move
from tests.support.api import Live, Player, Refused, open_socket, without_time
from tests.support.changes import apply_change
from tests.system.scenes import non_word, opening


class Page:
    """A socket as a page opens it."""

    def __init__(self, live):
        self.live, self.lists = live, []
        self.view = None
        while self.view is None:
            self.read()

    def read(self):
        message = self.live.receive()
        if "game" in message:
            self.view = message["game"]
        elif "change" in message:
            self.view = apply_change(self.view, message["change"])
        elif "my_games" in message:
            self.lists.append(message["my_games"])
        return message

    def send(self, action):
        """The answer."""
        self.live.socket.send(json.dumps({"action": action}))
        while not (message := self.read()).keys() & {"done", "error"}:
            pass
        return message

    def act(self, action, **fields):
        envelope = {"turn": self.view["turn"], "request_id": uuid.uuid4().hex}
        return self.send(action | envelope | fields)

    def until(self, condition):
        while not condition():
            self.read()


@contextmanager
def page(player, game, **greeting):
    with open_socket(player.url, f"/games/{game}/live") as socket:
        socket.send(json.dumps({"token": player.token, "changes": True} | greeting))
        yield Page(Live(socket))


def test_a_move_is_confirmed_after_its_change_and_counts_once(ada, bob):
    view, move, (first, second) = opening(ada, bob)
    with page(first, view["id"]) as mover, page(second, view["id"], changes=False) as other:
        sent = move | {"turn": 0, "request_id": uuid.uuid4().hex}
        assert mover.send(sent) == {"done": sent["request_id"]}
        assert without_time(mover.view) == without_time(first.view(view["id"]))
        assert other.read().keys() == {"game"}

        assert mover.send(sent) == {"done": sent["request_id"]}
        assert first.post(f"/games/{view['id']}/actions", **sent)["turn"] == 1
        assert "done" in other.act(choose_move(other.view, random.Random(1)))
        assert "change" in mover.read()
        assert without_time(mover.view) == without_time(first.view(view["id"]))


def test_a_refusal_is_the_one_that_a_post_gets_and_the_socket_goes_on(ada, bob):
    view, move, (first, _) = opening(ada, bob)
    mistakes = [
        non_word(view)[0] | {"turn": 0},
        PASS | {"turn": 7},
        PASS | {"turn": "0"},
        PASS,
        {"type": "dance", "turn": 0},
        {"type": "play", "tiles": [{"at": "H8"}], "turn": 0},
        PASS | {"turn": 0, "request_id": None},
        PASS | {"turn": 0, "request_id": 7},
    ]
    with page(first, view["id"]) as mover:
        for mistake in mistakes:
            sent = {"request_id": uuid.uuid4().hex} | mistake
            with pytest.raises(Refused) as posted:
                first.post(f"/games/{view['id']}/actions", **sent)
            assert mover.send(sent) == {
                "error": posted.value.error,
                "request_id": sent["request_id"],
            }
        assert mover.send("pass")["error"]["code"] == "bad_request"
        assert "done" in mover.act(move)


def test_nobody_acts_without_a_seat_or_after_signing_out(hall, watcher):
    host, guest = Player.guest(hall.url), Player.guest(hall.url)
    view, move, (first, _) = opening(host, guest)
    with (
        page(watcher, view["id"]) as stranger,
        page(Player.guest(hall.url), view["id"]) as seatless,
    ):
        assert stranger.act(move)["error"]["code"] == "unauthenticated"
        assert seatless.act(move)["error"]["code"] == "forbidden"
    with page(first, view["id"]) as mover:
        first.send("DELETE", "/sessions/current")
        assert mover.read()["error"]["code"] == "unauthenticated"
    assert watcher.view(view["id"])["turn"] == 0


def test_only_a_games_socket_takes_actions(ada):
    with ada.watching("/lobby") as lobby:
        lobby.receive()
        lobby.socket.send(json.dumps({"action": PASS | {"turn": 0, "request_id": "a"}}))
        while "lobby" in (answer := lobby.receive()):
            pass
        assert (answer["error"]["code"], answer["request_id"]) == ("bad_request", "a")


def test_the_same_socket_brings_my_games_when_another_game_changes(hall):
    host, guest = Player.guest(hall.url), Player.guest(hall.url)
    (here, move, (first, _)), (there, _, (mover, _)) = opening(host, guest), opening(host, guest)
    with page(first, here["id"], my_games=True) as own:
        own.until(lambda: own.lists)
        own.act(move)
        mover.act(there, PASS)
        own.until(lambda: len(own.lists) == 2)
        assert own.lists[1] == first.get("/me/games")
