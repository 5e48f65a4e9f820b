import pytest
from playwright.sync_api import expect

from tests.browser.site.steps import button, expect_board, opened_game
from tests.support.api import Player
from tests.support.browser import DESKTOP, SMALL_PHONE


def door(page, title, action):
    return page.get_by_role("region", name=title).get_by_role("button", name=action)


@pytest.mark.parametrize(("title", "device"), [("Letterio", SMALL_PHONE), ("Literati", DESKTOP)])
def test_a_newcomer_has_a_rack_in_one_click(new_page, hall, title, device):
    page = new_page(device=device)
    page.goto("/")
    play = door(page, title, "Play the computer")
    expect(play).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("slider", name="Step")).to_be_in_viewport(ratio=1)
    play.click()

    expect(page.locator("#hand .slot > *")).to_have_count(7)
    view = opened_game(page, hall)
    assert view["rules"] == title.lower()
    assert {seat["level"] for seat in view["seats"]} == {None, "level-3"}


def test_the_keyboard_alone_picks_a_level_that_is_remembered_and_starts_a_game(new_page, hall):
    page = new_page()
    page.goto("/")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to content")).to_be_focused()
    page.keyboard.press("Enter")
    for _ in range(17):
        page.keyboard.press("Tab")
    expect(page.get_by_role("switch", name="Matched to you")).to_be_focused()
    for key in ("Tab", "ArrowLeft", *["Shift+Tab"] * 4, "Enter"):
        page.keyboard.press(key)

    view = opened_game(page, hall)
    assert view["rules"] == "classic"
    assert {seat["level"] for seat in view["seats"]} == {None, "level-2"}
    page.goto("/")
    expect(page.get_by_role("switch", name="Matched to you")).not_to_be_checked()
    expect(page.get_by_role("slider", name="Step")).to_have_value("2")


def test_one_click_gives_a_link_by_which_a_friend_joins_without_signing_up(new_page, hall):
    host = new_page(permissions=["clipboard-read", "clipboard-write"])
    host.goto("/")
    door(host, "Letterio", "Invite a friend").click()
    button(host, "Copy").click()
    expect(button(host, "Copied")).to_be_visible()
    link = host.evaluate("navigator.clipboard.readText()")
    assert link == host.url
    button(host, "Change the name they see").click()
    host.keyboard.type("Ada")
    host.keyboard.press("Enter")
    expect(host.locator(".account-link")).to_contain_text("Ada")

    friend = new_page(device=SMALL_PHONE)
    friend.goto(link)
    expect(friend.get_by_role("heading", level=1)).to_contain_text("Hosted by Ada")
    friend.get_by_label("Your name").first.fill("Ben")
    button(friend, "Join").tap()
    button(friend, "Start").tap()
    expect(host.locator("#seats li", has_text="Ben")).to_contain_text("Ready")
    button(host, "Start").click()

    expect_board(host)
    expect_board(friend)
    assert {seat["name"] for seat in opened_game(host, hall)["seats"]} == {"Ada", "Ben"}


def test_a_lost_reply_is_explained_and_trying_again_makes_no_second_table(new_page, hall):
    player = Player.guest(hall.url)
    page = new_page(player, allow=["ERR_FAILED"])
    page.goto("/")

    def lose_reply(route):
        route.fetch()
        route.abort()

    page.route("**/api/v1/games", lose_reply, times=1)
    door(page, "Literati", "Invite a friend").click()
    expect(page.locator("#toast")).to_contain_text("cannot be reached")
    door(page, "Literati", "Invite a friend").click()

    game = opened_game(page, hall)["id"]
    assert [each["id"] for each in player.get("/me/games")["games"]] == [game]


def test_the_chosen_theme_is_there_from_the_next_pages_first_paint(new_page):
    page = new_page(device=SMALL_PHONE)
    page.goto("/rules")
    light = page.evaluate("getComputedStyle(document.documentElement).backgroundColor")
    button(page, "Menu").tap()
    button(page, "Light or dark").tap()
    expect(page.locator("html")).not_to_have_css("background-color", light)
    assert '<html lang="en" data-theme="dark">' in page.goto("/credits").text()
