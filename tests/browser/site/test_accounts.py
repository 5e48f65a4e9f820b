import uuid

import pytest
from playwright.sync_api import expect

from tests.browser.site.steps import (
    button,
    game_row,
    open_table,
    submit_credentials,
    win_by_resignation,
)
from tests.support.api import PASSWORD, Player, Refused, start_game
from tests.support.browser import SMALL_PHONE


def expect_stranger(page):
    expect(page.locator(".account-link")).to_have_text("Sign in")


def test_a_guest_registers_and_finds_their_games_on_another_device(new_page, hall):
    guest, name = Player.guest(hall.url), f"Ada {uuid.uuid4().hex[:8]}"
    game = open_table(guest)
    page = new_page(guest, allow=["status of 409"])
    page.goto("/account")
    page.get_by_role("link", name="Create an account").click()
    submit_credentials(page, Player.account(hall.url).name)
    expect(page.get_by_role("alert")).to_contain_text("taken")
    submit_credentials(page, name)
    expect(page.locator(".account-link")).to_contain_text(name)

    phone = new_page(device=SMALL_PHONE, allow=["status of 401"])
    phone.goto("/games")
    phone.get_by_role("main").get_by_role("link", name="Sign in").tap()
    submit_credentials(phone, name, "not the password")
    expect(phone.get_by_role("alert")).to_contain_text("do not match")
    expect(phone.get_by_label("Name")).to_have_value(name)
    submit_credentials(phone, name)
    expect(game_row(phone, "theirs", game)).to_be_visible()


def test_a_rated_table_brings_a_stranger_back_after_registering(new_page, hall):
    game, page = open_table(Player.account(hall.url), rated=True), new_page()
    page.goto(f"/games/{game}")
    page.get_by_role("link", name="Create an account").click()
    submit_credentials(page, f"Ben {uuid.uuid4().hex[:8]}")
    button(page, "Join").click()
    expect(button(page, "Start")).to_be_focused()


def test_signing_in_leads_only_to_our_own_pages(new_page):
    page = new_page()
    for elsewhere in ("//other.invalid", "/\\other.invalid", "/\t/other.invalid", "javascript:1"):
        html = page.request.get("/sign-in", params={"next": elsewhere}).text()
        assert 'data-next="/"' in html


def test_changing_the_password_then_signing_out_everywhere_then_deleting(new_page, hall):
    member, fresh = Player.account(hall.url), "another long password"
    page = new_page(member)
    page.goto("/account")
    page.get_by_text("Changing it signs out").click()
    page.get_by_label("Current password").fill(PASSWORD)
    page.get_by_label("New password").fill(fresh)
    button(page, "Change password").click()
    expect(page.locator("#toast")).to_contain_text("Your password is changed")

    token = Player(hall.url).post("/sessions", name=member.name, password=fresh)["token"]
    button(page, "Sign out everywhere").click()
    expect_stranger(page)
    with pytest.raises(Refused, match="401"):
        Player(hall.url, token).get("/me")

    page.goto("/account")
    submit_credentials(page, member.name, fresh)
    page.get_by_text("Delete account").click()
    page.get_by_label("Your password").fill(fresh)
    button(page, "Delete my account").click()
    button(page, "Delete for good").click()
    expect_stranger(page)
    with pytest.raises(Refused, match="401"):
        Player(hall.url).post("/sessions", name=member.name, password=fresh)


def test_a_guest_is_warned_before_signing_out(new_page, hall):
    guest = Player.guest(hall.url)
    page = new_page(guest)
    page.goto("/account")
    button(page, "Sign out").click()
    page.keyboard.press("Escape")
    expect(button(page, "Sign out")).to_be_focused()
    assert guest.get("/me")["player"]["id"] == guest.id

    button(page, "Sign out").click()
    button(page.get_by_role("dialog"), "Sign out").click()
    expect_stranger(page)


def test_a_bot_token_is_shown_once_and_works_until_revoked(new_page, hall):
    member = Player.account(hall.url)
    page = new_page(member)
    page.goto("/account")
    page.get_by_text("Bot tokens").click()
    button(page, "Make this account a bot").click()
    button(page, "Make it a bot").click()
    page.get_by_label("What the token is for").fill("My laptop")
    button(page, "Make a token").click()
    bot = Player(hall.url, page.get_by_role("textbox", name="Your new token").input_value())
    assert bot.get("/me")["player"]["id"] == member.id

    button(page, "Done").click()
    expect(page.get_by_text("My laptop")).to_be_visible()
    assert bot.token not in page.content()
    button(page, "Revoke").click()
    button(page.get_by_role("dialog"), "Revoke").click()
    expect(page.get_by_text("My laptop")).to_have_count(0)
    with pytest.raises(Refused, match="401"):
        bot.get("/me")


def test_rated_games_reach_the_leaderboard_the_chart_and_the_past_games(new_page, hall):
    ada, ben = Player.account(hall.url), Player.account(hall.url)
    first = win_by_resignation(ben, ada, rated=True)
    for _ in range(20):
        win_by_resignation(ada, ben, rated=True)
    (rating,) = ada.get(f"/players/{ada.id}")["ratings"]
    page = new_page(ada)
    page.goto("/leaderboard")
    row = page.locator("tr.is-me")
    expect(row).to_contain_text(str(rating["rating"]))

    cy, di = Player.account(hall.url), Player.account(hall.url)
    win_by_resignation(cy, di, rated=True)
    page.reload()
    expect(page.locator("tbody", has_text=cy.name).locator(".divider")).to_have_text("Provisional")
    expect(page.locator("tbody").last).to_contain_text(cy.name)

    row.get_by_role("link", name=ada.name).click()
    chart = page.get_by_role("img", name=f"to {rating['rating']} on")
    points = chart.locator("polyline").get_attribute("points").split()
    heights = [float(point.split(",")[1]) for point in points]
    assert len(heights) == 21
    assert heights == sorted(heights, reverse=True)
    expect(page.locator("#past li")).to_have_count(20)
    button(page, "Older games").click()
    expect(game_row(page, "past", first)).to_be_focused()
    expect(game_row(page, "past", first)).to_contain_text("Lost")


def test_deleting_lists_the_running_games_and_a_wrong_password_is_only_that(new_page, hall):
    ada, ben = Player.account(hall.url), Player.account(hall.url)
    game = start_game(ada, ben, rated=True)
    page = new_page(ada, allow=["status of 403"])
    page.goto("/account")
    page.get_by_text("Delete account").click()
    expect(game_row(page, "running", game)).to_contain_text("Rated")
    page.get_by_label("Your password").fill("not the password")
    button(page, "Delete my account").click()
    expect(page.get_by_role("dialog")).to_contain_text("You will resign 1 running game.")
    button(page, "Delete for good").click()
    expect(page.get_by_role("alert")).to_have_text("That is not your current password.")


def test_registering_survives_the_guests_socket_closing_before_the_reply(new_page, hall):
    guest, name, held = Player.guest(hall.url), f"Ada {uuid.uuid4().hex[:8]}", []
    page = new_page(guest)
    page.route("**/api/v1/accounts", lambda route: held.append(route))
    with page.expect_websocket() as opened:
        page.goto("/register")
    with page.expect_request("**/api/v1/accounts"):
        submit_credentials(page, name)
    with opened.value.expect_event("close"):
        reply = guest.post("/accounts", name=name, password=PASSWORD)
    page.wait_for_timeout(500)  # Time for a page that thinks itself signed out to reload.
    expect(page.get_by_label("Name")).to_have_value(name)
    cookie = f"letterhall_session={reply['token']}; Path=/; HttpOnly"
    held[0].fulfill(status=201, json=reply, headers={"Set-Cookie": cookie})
    expect(page.locator(".account-link")).to_contain_text(name)
