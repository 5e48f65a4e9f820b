"""With a service down, players are told which, nothing changes, and play resumes by itself."""

from contextlib import contextmanager

import psutil
import pytest

from tests.support.amateur import PASS
from tests.support.api import Player, Refused, start_game, without_time
from tests.support.processes import Hall, fetch
from tests.support.waiting import wait_until
from tests.system.scenes import non_word, opening, refusal


@pytest.fixture(scope="module")
def own_hall(tmp_path_factory):
    """With its rate limits on."""
    with Hall(tmp_path_factory.mktemp("outages")) as running:
        yield running


@pytest.fixture
def pair(own_hall):
    wait_until(lambda: fetch(f"{own_hall.url}/readyz"))
    return Player.guest(own_hall.url), Player.guest(own_hall.url)


@contextmanager
def down(hall, name):
    """Frozen, since the hall would restart it at once if it were dead; and then killed."""
    service = psutil.Process(hall.pids()[name])
    service.suspend()
    try:
        wait_until(lambda: not fetch(f"{hall.url}/readyz"))
        yield
    finally:
        service.kill()


def once_it_is_back(request):
    def attempt():
        try:
            return request()
        except Refused as refused:
            if refused.code != "unavailable":
                raise

    return wait_until(attempt)


def test_without_the_lexicon_a_word_is_not_judged(own_hall, pair):
    view, move, (first, _) = opening(*pair)
    with (
        down(own_hall, "lexicon"),
        refusal(503, "unavailable", leaving=(first, view["id"])) as caught,
    ):
        first.act(view, move, request_id="again")
    assert "word check" in caught.value.message
    assert int(caught.value.headers["Retry-After"]) >= 1
    assert once_it_is_back(lambda: first.act(view, move, request_id="again"))["turn"] == 1


def test_without_the_ai_people_play_on_and_the_computer_moves_later(own_hall, pair):
    ada = pair[0]
    game = start_game(ada, computers=["normal"])
    between_people, move, (first, _) = opening(*pair)
    with ada.watching(f"/games/{game}") as live:
        view = live.until(lambda seen: seen["to_move"] == seen["you"])
        with down(own_hall, "ai"):
            turn = ada.act(view, PASS)["turn"]
            assert first.act(between_people, move)["turn"] == 1
            (notice,) = live.until(lambda seen: seen["notices"])["notices"]
            assert "computer" in notice
        assert live.until(lambda seen: seen["turn"] > turn)["notices"] == []


def test_a_socket_outlives_the_game_service(own_hall, pair):
    view, move, (first, second) = opening(*pair)
    with second.watching(f"/games/{view['id']}") as live:
        live.receive()
        psutil.Process(own_hall.pids()["game"]).kill()
        after = once_it_is_back(lambda: first.view(view["id"]))
        assert without_time(after) == without_time(view)
        once_it_is_back(lambda: first.act(view, move, request_id="again"))
        assert live.until(lambda seen: seen["turn"] == 1)["to_move"] == 1


def test_guessing_at_words_is_rate_limited_but_passing_is_not(pair):
    view, _, (first, _) = opening(*pair)

    def guess():
        with pytest.raises(Refused) as caught:
            first.act(view, non_word(view)[0])
        return caught.value

    refused = next(each for each in (guess() for _ in range(200)) if each.code != "not_a_word")
    assert (refused.status, refused.code) == (429, "rate_limited")
    assert int(refused.headers["Retry-After"]) >= 1
    assert first.act(view, PASS)["turn"] == 1
