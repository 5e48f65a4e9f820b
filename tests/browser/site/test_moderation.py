"""Reports and the administrators' acts, on a small phone, with names that must stay text."""

import pytest
from playwright.sync_api import expect

from tests.browser.site.steps import button, expect_board, open_table, win_by_resignation
from tests.browser.site.test_user_text import MARKUP, RIGHT_TO_LEFT, expect_as_text, member
from tests.support.api import Player, start_game
from tests.support.browser import SMALL_PHONE, accessibility_faults, overflows

pytestmark = pytest.mark.heavy

LONG = "W" * 400


def expect_sound(page):
    assert (accessibility_faults(page), overflows(page)) == ([], False)


def unfold(page, form):
    page.locator(f"details:has(#{form}) summary").tap()
    return page.locator(f"#{form}")


def answer(page, choice):
    page.get_by_role("dialog").get_by_role("button", name=choice, exact=True).tap()


def test_a_report_goes_from_a_name_in_chat_to_its_resolution(new_page, hall, hall_admin):
    reporter, rude = member(hall, RIGHT_TO_LEFT), member(hall, MARKUP)
    game = open_table(reporter)
    rude.post(f"/games/{game}/join")
    for text in (MARKUP, LONG):
        rude.post(f"/games/{game}/chat", text=text)
    page = new_page(reporter, device=SMALL_PHONE, allow=["status of 400"])
    page.goto(f"/games/{game}")
    page.locator("#chat .person").first.tap()
    expect(button(page, "Delete this message")).to_have_count(0)
    answer(page, "Report them")
    page.get_by_label("What happened?").fill(" ")
    answer(page, "Send report")
    expect(page.get_by_role("dialog")).to_contain_text("A reason may not be empty.")
    page.get_by_label("What happened?").fill(f"{MARKUP} {LONG}")
    expect_sound(page)
    answer(page, "Send report")
    expect(page.locator("#toast")).to_have_text("Your report has gone to the administrators.")

    desk = new_page(hall_admin, device=SMALL_PHONE)
    desk.goto("/")
    desk.get_by_role("link", name="for an administrator").tap()
    expect_as_text(desk, "main", rude.name, f"{MARKUP} {LONG}")
    expect_sound(desk)
    desk.get_by_role("link", name=rude.name).tap()
    expect_as_text(desk, "#lines", LONG)
    expect_as_text(desk, "main", reporter.name, rude.name, f"{MARKUP} {LONG}")
    button(desk, "Delete").last.tap()
    answer(desk, "Delete")
    expect(desk.locator("#lines .badge")).to_have_text(["Deleted"])
    expect(page.locator(".chat-message > bdi")).to_have_text([MARKUP])
    expect_sound(desk)

    desk.get_by_label("Note for other administrators").fill(MARKUP)
    button(desk, "Resolve").tap()
    desk.get_by_role("link", name="Resolved", exact=True).tap()
    desk.get_by_role("link", name=rude.name).tap()
    expect(desk.locator(".complaint").last).to_have_text(MARKUP)

    page.goto("/games")
    expect(page.locator("#notes")).to_have_text("An administrator has dealt with your report.")
    page.locator("#notes button").tap()
    expect(page.locator("#notes")).to_have_count(0)
    assert reporter.get("/me")["notes"] == []


def test_an_administrator_deletes_a_line_at_their_own_table(new_page, hall, hall_admin):
    rude, game = Player.guest(hall.url), open_table(hall_admin)
    rude.post(f"/games/{game}/join")
    rude.post(f"/games/{game}/chat", text="Fool")
    page = new_page(hall_admin, device=SMALL_PHONE)
    page.goto(f"/games/{game}")
    page.locator("#chat .person").tap()
    managing = page.get_by_role("link", name="Silence, ban or rename")
    expect(managing).to_have_attribute("href", f"/admin/members/{rude.id}")
    expect_sound(page)
    answer(page, "Delete this message")
    answer(page, "Delete")
    expect(page.locator(".chat-message")).to_have_count(0)


def test_a_guest_is_renamed_silenced_banned_and_let_back(new_page, hall, hall_admin):
    guest, opponent = Player.guest(hall.url, "Troublemaker"), Player.guest(hall.url)
    game = start_game(guest, opponent)
    theirs = new_page(guest, device=SMALL_PHONE, allow=["status of 40[13]"])
    desk = new_page(hall_admin, device=SMALL_PHONE)
    desk.goto("/admin/members")
    desk.get_by_label("Any part of a name").fill("roublem")
    button(desk, "Search").tap()
    expect(desk.locator("#members li")).to_have_count(1)
    expect_sound(desk)
    desk.get_by_role("link", name="Troublemaker").tap()

    unfold(desk, "rename").get_by_label("New name").fill(MARKUP)
    button(desk, "Rename").tap()
    expect(desk.locator("h1")).to_contain_text(MARKUP)
    unfold(desk, "silence").get_by_label("Reason").fill(f"Said {MARKUP}")
    button(desk, "Silence").tap()
    expect(desk.locator(".in-force")).to_contain_text("Silenced until")
    theirs.goto("/games")
    expect_as_text(theirs, "#notes", MARKUP, f"Said {MARKUP}")
    expect_sound(theirs)

    theirs.goto(f"/games/{game}")
    expect_board(theirs)
    desk.reload()
    form = unfold(desk, "ban")
    form.get_by_label("For how long").select_option(label="For good")
    form.get_by_label("Reason").fill(MARKUP)
    expect_sound(desk)
    button(desk, "Ban").tap()
    expect(desk.locator(".in-force").first).to_contain_text("Banned for good.")
    expect_as_text(desk, ".in-force", MARKUP)
    told = theirs.locator("#signed-out")
    expect(told).to_contain_text("You are banned from this hall for good.")
    expect(told).to_contain_text(MARKUP)
    expect_board(theirs)
    expect_sound(theirs)
    left_behind = new_page(opponent, device=SMALL_PHONE)
    left_behind.goto(f"/games/{game}")
    expect(left_behind.locator("#status")).to_contain_text("One of its players was banned")
    expect(left_behind.locator("#rematch")).to_be_hidden()

    button(desk, "Lift the ban").tap()
    expect(button(desk, "Lift the ban")).to_have_count(0)
    theirs.goto("/games")
    expect(theirs.locator(".account-link")).to_contain_text(MARKUP)


def test_a_reset_link_lets_its_owner_choose_a_password_once(new_page, hall, hall_admin):
    forgetful = Player.account(hall.url)
    desk = new_page(hall_admin, device=SMALL_PHONE)
    desk.goto(f"/admin/members/{forgetful.id}")
    unfold(desk, "reset").get_by_role("button", name="Reset password").tap()
    expect(desk.locator("#reset-link")).to_be_visible()
    expect_sound(desk)
    link = desk.locator("#reset-link").input_value()

    page = new_page(device=SMALL_PHONE, allow=["status of 404"])
    page.goto(link)
    expect(page.locator("#whose")).to_contain_text(forgetful.name)
    page.get_by_label("New password").fill("a brand new one")
    button(page, "Save and sign in").tap()
    expect(page.locator(".account-link")).to_contain_text(forgetful.name)
    page.goto(link)
    expect(page.get_by_text("Ask an administrator for a new link.")).to_be_visible()


def test_a_game_is_voided_from_the_list_or_by_its_link(new_page, hall, hall_admin):
    ada, bob = member(hall, MARKUP), Player.account(hall.url)
    finished, running = win_by_resignation(ada, bob, rated=True), start_game(ada, bob)
    board = new_page(ada, device=SMALL_PHONE)
    board.goto(f"/games/{running}")
    expect_board(board)
    desk = new_page(hall_admin, device=SMALL_PHONE)
    desk.goto("/admin/games")
    expect_as_text(desk, "#games", ada.name)
    expect_sound(desk)
    row = desk.locator(f"li:has(a[href='/games/{running}'])")
    row.get_by_role("button", name="Void game").tap()
    answer(desk, "Void game")
    expect(row).to_have_count(0)
    expect(board.locator("main")).to_contain_text("An administrator voided the game.")

    desk.get_by_label("paste its link").fill(f"{hall.url}/games/{finished}")
    desk.locator("#void button").tap()
    answer(desk, "Void game")
    expect_board(desk)
    assert ada.get(f"/players/{ada.id}")["ratings"] == []
