"""A page says when its player has been signed out, and keeps nothing of theirs."""

from playwright.sync_api import expect

from tests.browser.site.steps import button, expect_board, game_row, give_turn, open_table
from tests.support.api import PASSWORD, Player, start_game


def expect_signed_out(page):
    expect(page.locator("#signed-out")).to_contain_text("You are signed out.")
    expect(page.locator("#signed-out")).to_be_visible()
    expect(page.locator(".account-link")).to_have_text("Sign in")
    expect(page.locator("#hand .slot > *, .game-row, .chat-message")).to_have_count(0)
    assert "(1)" not in page.title()
    assert "secret plan" not in page.content()


def game_with_chat(hall):
    ada, ben = Player.account(hall.url), Player.guest(hall.url)
    game = start_game(ada, ben)
    give_turn(game, ada, ben)
    ben.post(f"/games/{game}/chat", text="secret plan")
    return ada, game


def test_every_open_page_hears_of_a_sign_out_on_another_device(new_page, hall):
    ada, game = game_with_chat(hall)
    table = open_table(ada)
    ada.post(f"/games/{table}/chat", text="secret plan")
    context = new_page(ada, reduced_motion="reduce").context
    pages = [context.new_page() for _ in range(3)]
    for page, path in zip(pages, ("/games", f"/games/{game}", f"/games/{table}"), strict=True):
        page.goto(path)
        expect(page.locator("#next-game-count")).not_to_be_empty()

    token = Player(hall.url).post("/sessions", name=ada.name, password=PASSWORD)["token"]
    Player(hall.url, token).send("DELETE", "/sessions")
    for page in pages:
        expect_signed_out(page)
    expect_board(pages[1])

    later = new_page(ada)
    later.goto("/games")
    expect_signed_out(later)
    button(later, "Dismiss").click()
    later.reload()
    expect(later.locator("#signed-out")).to_be_hidden()


def test_back_after_signing_out_shows_nothing_private(new_page, hall):
    ada, game = game_with_chat(hall)
    page = new_page(ada, reduced_motion="reduce")
    page.goto("/games")
    game_row(page, "yours", game).click()
    expect_board(page)
    page.locator(".account-link").click()
    button(page, "Sign out").click()
    page.wait_for_url("/")
    for path in ("/sign-in?next=%2Faccount", f"/games/{game}", "/games"):
        page.go_back()
        expect(page).to_have_url(path)
        expect_signed_out(page)
