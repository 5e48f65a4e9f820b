"""The lobby and my games."""

import re

from playwright.sync_api import expect

from tests.browser.site.steps import expect_board, game_row, give_turn, open_table, opened_game
from tests.support.api import Player, start_game
from tests.support.browser import SMALL_PHONE


def waiting_mark(page):
    return page.get_by_text("Someone is waiting").locator("visible=true")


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
    second.get_by_role("button", name="Ten rounds").filter(has=waiting_mark(second)).click()

    expect_board(first)
    expect_board(second)
    view = opened_game(second, hall)
    assert (view["id"], view["options"]["rounds"]) == (game, 10)


def test_a_pairing_passes_over_a_host_who_has_blocked_the_player(new_page, hall):
    ada, ben = Player.guest(hall.url), Player.guest(hall.url)
    ada.send("PUT", f"/me/relations/{ben.id}", json={"relation": "blocked"})
    closed_to_ben = open_table(ada, "letterpress", listed=True, board="large")
    page = new_page(ben)
    page.goto("/lobby")
    page.get_by_role("button", name="Big board").click()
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

    page.goto("/")
    expect(game_row(page, "waiting", game).get_by_text("Your turn")).to_be_in_viewport(ratio=1)

    page.goto("/games")
    give_turn(game, ben, ada)
    expect(game_row(page, "theirs", game)).to_contain_text("Their turn")
    expect(page).to_have_title(re.compile("^My games"))

    ben.act(ben.view(game), {"type": "resign"})
    expect(game_row(page, "over", game)).to_contain_text("Won")


def test_a_crowded_game_is_named_by_its_people_or_counts_its_computers(new_page, hall):
    ada, ben = Player.guest(hall.url, "Ada"), Player.guest(hall.url, "Ben")
    alone = start_game(ada, computers=["relaxed", "normal"])
    with_ben = start_game(ada, ben, computers=["relaxed", "normal"])
    page = new_page(ada)
    page.goto("/games")
    expect(page.locator(f"a[data-key='{alone}'] strong")).to_have_text("2 computers")
    expect(page.locator(f"a[data-key='{with_ben}'] strong")).to_have_text("BenGuest and 2 more")


def test_two_who_press_a_rated_preset_at_once_meet_and_a_guest_is_asked_to_register(new_page, hall):
    pages = [new_page(Player.account(hall.url), device=SMALL_PHONE) for _ in range(2)]
    presets = [page.get_by_role("group", name="Literati").get_by_role("button") for page in pages]
    for page in pages:
        # Neither hears of the other's table before pressing.
        page.route_web_socket("**/lobby/live", lambda socket: None)
        page.goto("/lobby")
    assert presets[0].last.get_by_text("10 min + 5 s").bounding_box()["width"] > 40
    for preset in presets:
        preset.last.tap()
    first, second = (opened_game(page, hall) for page in pages)
    assert (first["id"], second["status"], first["options"]["rated"]) == (
        second["id"],
        "playing",
        True,
    )

    stranger = new_page()
    stranger.goto("/lobby")
    stranger.get_by_role("button", name="Rated").first.click()
    expect(stranger.get_by_role("heading")).to_have_text("Create an account")


def test_my_games_tell_the_news_the_unread_chat_and_a_game_left(new_page, hall):
    ada, *others = (Player.guest(hall.url, name) for name in ("Ada", "Ben", "Cy", "Di"))
    ben = others[0]
    game, crowded = start_game(ada, ben), start_game(ada, *others)
    give_turn(game, ben, ada)
    ben.act(ben.view(game), {"type": "pass"})
    ben.post(f"/games/{game}/chat", text="Nothing fits")
    ada.act(ada.view(crowded), {"type": "resign"})
    table = open_table(ada)
    ben.post(f"/games/{table}/join")
    ben.post(f"/games/{table}/chat", text="Ready?")
    page = new_page(ada)
    page.goto("/games")

    expect(game_row(page, "yours", game)).to_contain_text("Ben passed")
    expect(game_row(page, "yours", game).get_by_label("1 unread message")).to_be_visible()
    expect(game_row(page, "left", crowded)).to_contain_text("You have left")
    with page.expect_response("**/chat/read"):
        game_row(page, "yours", table).get_by_label("1 unread message").click()
    page.goto("/games")
    expect(page.get_by_label("unread message")).to_have_count(1)


def test_next_game_goes_round_by_urgency_and_follows_moves_on_the_page(new_page, hall):
    ada, ben = Player.guest(hall.url), Player.guest(hall.url)
    open_table(ada)
    clocks = [None, None, {"turn_seconds": 86400}, {"turn_seconds": 3600}]
    games = oldest, newer, today, this_hour = [start_game(ada, ben, clock=each) for each in clocks]
    for game in games:
        give_turn(game, ben, ada)
        give_turn(game, ada, ben)
    page = new_page(ada, reduced_motion="reduce")
    page.goto("/rules")
    next_game = page.get_by_role("link", name="Next game")
    for game in (this_hour, today, oldest, newer, this_hour):
        expect(next_game).to_have_attribute("href", f"/games/{game}")
        next_game.press("Enter")
        page.wait_for_url(f"**/games/{game}")

    expect(page).to_have_title(re.compile(r"^\(4\)"))
    give_turn(this_hour, ben, ada)
    expect(page).to_have_title(re.compile(r"^\(3\)"))
    give_turn(this_hour, ada, ben)
    expect(page).to_have_title(re.compile(r"^\(4\)"))


def test_scores_below_nought_have_true_minus_signs_and_no_dash(new_page):
    page = new_page()
    page.goto("/rules")
    lines = page.evaluate(
        """async () => {
            const shell = document.querySelector("script[src$='/shell.js']").src;
            const { scoreline } = await import(new URL("lib/wording.js", shell));
            return [scoreline([-20, -12]), scoreline([20, 12])];
        }"""
    )
    assert lines == ["−20 : −12", "20\u201312"]
