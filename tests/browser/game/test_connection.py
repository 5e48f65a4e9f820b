"""Lost links, lost replies and stopped services."""

import json

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.game.lossy_link import LossyLink
from tests.browser.game.moves import with_a_word
from tests.support.amateur import PASS
from tests.support.waiting import wait_until

OFFLINE = ["ERR_INTERNET_DISCONNECTED", "ERR_FAILED", "WebSocket"]


def test_a_dropped_connection_shows_heals_and_delivers_the_move(duel, visit):
    game, ada, ben = duel()
    view, word = with_a_word(ada, game, ben)
    table = visit(ada, game, allow=OFFLINE).open()
    table.page.context.set_offline(True)
    expect(table.page.locator("#connection")).to_be_visible()
    table.lay(word)
    table.press("play")
    expect(table.detail).to_contain_text("will be sent when you are back online")
    ben.post(f"/games/{game}/chat", text="Still there?")

    table.page.context.set_offline(False)
    expect(table.page.locator("#connection")).to_be_hidden()
    table.wait_for_turn(view["turn"] + 1)
    expect(table.page.locator("#chat")).to_contain_text("Still there?")
    ben.act(ben.view(game), PASS)
    expect(table.headline).to_have_text("Your turn")
    assert table.board() == table.view()["board"] != view["board"]


def test_a_page_has_one_socket_which_takes_its_moves_and_brings_only_changes(duel, visit):
    game, ada, ben = duel()
    table = visit(ada, game)
    sockets, posts, received = [], [], []

    def follow(socket):
        sockets.append(socket.url)
        socket.on("framereceived", lambda text: received.extend(json.loads(text)))

    table.page.on("websocket", follow)
    table.page.on("request", lambda sent: sent.method == "POST" and posts.append(sent.url))
    table.open()
    wait_until(lambda: table.page.evaluate("true") and {"game", "my_games"} <= set(received))
    table.pass_turn()
    table.wait_for_turn(1)
    ben.act(ben.view(game), PASS)
    expect(table.detail).to_contain_text("Ben passed.")
    assert (len(sockets), posts) == (1, [])
    assert [received.count(kind) for kind in ("game", "change", "done")] == [1, 2, 1]


def test_a_move_whose_answer_is_lost_with_the_socket_counts_once(duel, visit):
    game, ada, ben = duel()
    view, word = with_a_word(ada, game, ben)
    table = visit(ada, game, allow=OFFLINE)
    LossyLink(table, loses="answers")
    table.open().lay(word)
    table.press("play")
    table.wait_for_turn(view["turn"] + 1)
    expect(table.draft).to_have_count(0)
    expect(table.page.locator("#cancel")).to_be_hidden()
    assert table.view()["turn"] == view["turn"] + 1


def test_a_repeat_applies_once_and_a_stale_action_not_at_all(duel, visit):
    game, ada, ben = duel(rules="literati")
    table = visit(ada, game, allow=[*OFFLINE, "status of 409"])
    table.page.route_web_socket(f"**/games/{game}/live", lambda socket: None)
    table.open()

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    table.page.route("**/actions", lose_the_reply, times=1)
    table.pass_turn()
    table.wait_for_turn(1)
    assert table.view()["turn"] == 1

    # The page shows her turn, while the game goes round once more without it.
    ben.act(ben.view(game), {"type": "swap", "letters": "?"})
    table.reload()
    ada.act(ada.view(game), {"type": "swap", "letters": "?"})
    ben.act(ben.view(game), PASS)
    with table.page.expect_response("**/actions") as reply:
        table.pass_turn()
    assert reply.value.json()["error"]["code"] == "stale_turn"
    assert table.view()["turn"] == 4


@pytest.mark.parametrize("arrives", [True, False])
def test_a_move_sent_just_before_a_reload_happens_once(duel, visit, arrives):
    game, ada, ben = duel()
    view, word = with_a_word(ada, game, ben)
    table = visit(ada, game, allow=OFFLINE)
    table.page.route_web_socket(f"**/games/{game}/live", lambda socket: None)
    held = []
    table.page.route("**/actions", lambda route: route.fallback() if held else held.append(route))
    table.open().lay(word)
    table.press("play")
    wait_until(lambda: table.page.evaluate("true") and held)
    if arrives:
        held[0].fetch()
    table.reload()

    table.wait_for_turn(view["turn"] + 1)
    after = table.view()
    assert after["turn"] == view["turn"] + 1
    expect(table.draft).to_have_count(0)
    assert (table.board(), sorted(table.rack())) == (after["board"], sorted(after["rack"]))


def test_a_game_that_ends_between_load_and_subscription_shows_its_end(duel, visit):
    game, ada, ben = duel()
    table = visit(ben, game)

    def finish_first(socket):
        ada.act(ada.move(ada.view(game)), {"type": "resign"})
        socket.connect_to_server()

    table.page.route_web_socket(f"**/games/{game}/live", finish_first)
    table.open()
    expect(table.headline).to_have_text("You won")
    assert table.board() == table.expect_final_scores()["board"]


def test_play_resumes_by_itself_when_the_word_check_and_the_computer_return(
    start_hall, solo, visit
):
    hall = start_hall("--no-rate-limits")
    game, ada = solo(url=hall.url)
    view, word = with_a_word(ada, game)
    table = visit(ada, game, allow=["status of 503"]).open()
    table.lay(word)
    # Frozen, the supervisor cannot restart what is stopped.
    supervisor, pids = psutil.Process(hall.pid), hall.pids()
    lexicon = psutil.Process(pids["lexicon"])
    supervisor.suspend()
    try:
        lexicon.suspend()
        psutil.Process(pids["ai"]).kill()
        table.press("play")
        expect(table.detail).to_contain_text("It will be sent again")
        expect(table.draft).to_have_count(len(word["tiles"]))
        lexicon.resume()
        table.wait_for_turn(view["turn"] + 1)
        expect(table.page.locator("#game-notices")).to_contain_text("computer cannot be reached")
    finally:
        lexicon.resume()
        supervisor.resume()
    table.wait_for_turn(view["turn"] + 2)
    expect(table.page.locator("#game-notices")).to_be_empty()
