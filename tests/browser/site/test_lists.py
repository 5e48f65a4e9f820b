"""The lobby and my games."""

import re

from playwright.sync_api import expect

from tests.browser.site.steps import expect_board, game_row, give_turn, open_table, opened_game
from tests.support.api import Player, start_game
from tests.support.waiting import wait_until


def test_a_listed_table_shows_live_and_then_can_be_watched(new_page, hall):
    ada, ben, page = Player.guest(hall.url, "Ada"), Player.guest(hall.url, "Ben"), new_page()
    page.goto("/lobby")
    private = open_table(ada)
    game = open_table(ada, listed=True, clock={"bank_seconds": 300, "increment_seconds": 3})
    expect(game_row(page, "tables", game)).to_contain_text("5 min + 3 s")
    assert private not in page.content()

    ben.post(f"/games/{game}/join")
    for player in (ada, ben):
        player.post(f"/games/{game}/start")
    expect(game_row(page, "tables", game)).to_have_count(0)
    game_row(page, "games", game).click()
    expect_board(page)


def test_two_strangers_who_pick_the_same_game_are_paired(new_page, hall):
    first, second = new_page(), new_page()
    for page in (first, second):
        page.goto("/lobby")
    first.get_by_role("button", name="Ten rounds").click()
    game = opened_game(first, hall)["id"]
    second.get_by_role("button", name="Ten rounds Someone is waiting").click()

    expect_board(first)
    expect_board(second)
    view = opened_game(second, hall)
    assert (view["id"], view["options"]["rounds"]) == (game, 10)


def test_a_pairing_passes_over_a_host_who_has_blocked_the_player(new_page, hall):
    ada, ben = Player.guest(hall.url), Player.guest(hall.url)
    ada.send("PUT", f"/me/relations/{ben.id}", json={"relation": "blocked"})
    closed_to_ben = open_table(ada, "letterpress", listed=True, board="large")
    page = new_page(ben, allow=["status of 403"])
    page.goto("/lobby")
    page.get_by_role("button", name="Big board Someone is waiting").click()
    assert opened_game(page, hall)["id"] != closed_to_ben


def test_my_games_follow_whose_turn_it_is(new_page, hall):
    ada, ben = Player.guest(hall.url, "Ada"), Player.guest(hall.url, "Ben")
    page = new_page(ada)
    page.goto("/games")
    expect(page.get_by_role("link", name="Start a game")).to_be_visible()

    game = start_game(ada, ben)
    give_turn(game, ada, ben)
    expect(game_row(page, "yours", game)).to_contain_text("Ben")
    expect(page).to_have_title(re.compile(r"^\(1\) My games"))
    expect(page.get_by_role("link", name="Next game")).to_have_attribute("href", f"/games/{game}")

    give_turn(game, ben, ada)
    expect(game_row(page, "theirs", game)).to_contain_text("Their turn")
    expect(page).to_have_title(re.compile("^My games"))

    ben.act(ben.view(game), {"type": "resign"})
    expect(game_row(page, "over", game)).to_contain_text("Won")


def test_a_hidden_tab_notifies_when_a_friend_sits_down(new_page, hall):
    ada, ben = Player.guest(hall.url, "Ada"), Player.guest(hall.url, "Ben")
    game = open_table(ada)
    page = new_page(ada, service_workers="allow", permissions=["notifications"])
    # Under test a tab is never hidden, and there is no desktop to show a notification on.
    page.add_init_script(
        """Object.defineProperty(document, "hidden", { value: true });
        ServiceWorkerRegistration.prototype.showNotification = async (title, { body, data }) => {
            window.shown = [title, body, data];
        };"""
    )
    page.goto("/rules")
    page.evaluate("navigator.serviceWorker.ready")
    expect(page).to_have_title(re.compile(r"^\(1\)"))
    assert page.evaluate("window.shown") is None

    ben.post(f"/games/{game}/join")
    shown = wait_until(lambda: page.evaluate("window.shown"), "a notification")
    assert shown == ["A table waits for you", "Letterio with \u2068Ben\u2069", f"/games/{game}"]


def test_a_crowded_game_is_named_by_its_people_or_counts_its_computers(new_page, hall):
    ada, ben = Player.guest(hall.url, "Ada"), Player.guest(hall.url, "Ben")
    alone = start_game(ada, computers=["relaxed", "normal"])
    with_ben = start_game(ada, ben, computers=["relaxed", "normal"])
    page = new_page(ada)
    page.goto("/games")
    expect(page.locator(f"a[data-key='{alone}'] strong")).to_have_text("2 computers")
    expect(page.locator(f"a[data-key='{with_ben}'] strong")).to_have_text("Ben and 2 more")
