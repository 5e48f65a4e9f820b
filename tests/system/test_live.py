"""A socket sends the viewer's view at once, and after each change."""

import pytest

from tests.support.amateur import PASS
from tests.support.api import Player, start_game, without_time
from tests.system.scenes import RESIGN, opening


def test_each_viewer_gets_each_change_as_a_get_would_show_it(ada, bob, watcher):
    game = ada.post("/games", rules="letterio", opponents=["open"])["id"]
    path, viewers = f"/games/{game}", (ada, bob, watcher)

    def act(make_action):
        mover = next(each for each in (ada, bob) if (v := each.view(game))["you"] == v["to_move"])
        view = mover.view(game)
        mover.act(view, make_action(view))

    changes = [
        lambda: None,
        lambda: bob.post(f"{path}/join"),
        lambda: ada.post(f"{path}/start"),
        lambda: bob.post(f"{path}/start"),
        lambda: act(lambda view: {"type": "swap", "letters": view["rack"][:2]}),
        lambda: ada.post(f"{path}/chat", text="Hello"),
        lambda: act(lambda _: RESIGN),
    ]
    with ada.watching(path) as first, bob.watching(path) as second, watcher.watching(path) as third:
        for change in changes:
            change()
            for viewer, live in zip(viewers, (first, second, third), strict=True):
                assert without_time(live.receive()["game"]) == without_time(viewer.view(game))


def test_a_late_subscriber_gets_the_finished_game(ada, bob, watcher):
    view, _, (first, second) = opening(ada, bob)
    second.act(first.act(view, PASS), RESIGN)
    with watcher.watching(f"/games/{view['id']}") as live:
        assert live.receive()["game"]["status"] == "finished"


def test_a_clock_runs_out_with_no_request_to_prompt_it(ada, bob, watcher):
    game = start_game(ada, bob, clock={"turn_seconds": 5})
    with watcher.watching(f"/games/{game}") as live:
        view = live.until(lambda seen: seen["status"] != "playing")
    assert (view["status"], view["ending"], view["turn"]) == ("abandoned", "timeout", 1)
    assert view["history"] == [{"type": "timeout", "seat": 0, "words": [], "score": 0}]


@pytest.mark.parametrize(
    ("token", "path", "code"),
    [
        (None, "/games/nothing", "not_found"),
        ("wrong", "/lobby", "unauthenticated"),
        (None, "/me/games", "unauthenticated"),
    ],
)
def test_a_socket_is_refused_with_the_usual_error(hall, token, path, code):
    with Player(hall.url, token).watching(path) as live:
        assert live.receive()["error"]["code"] == code


def test_the_lobby_and_my_games_are_live_too(hall, watcher):
    host = Player.guest(hall.url)
    with watcher.watching("/lobby") as lobby, host.watching("/me/games") as mine:
        assert "tables" in lobby.receive()["lobby"]
        assert mine.receive()["my_games"]["games"] == []
        table = {"rules": "literati", "opponents": ["open"], "options": {"listed": True}}
        game = host.post("/games", **table)["id"]
        lobby.until(lambda seen: game in [each["id"] for each in seen["tables"]], "lobby")
        assert mine.until(lambda seen: seen["games"], "my_games")["games"][0]["id"] == game
