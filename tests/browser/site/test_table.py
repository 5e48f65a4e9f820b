"""A table before play."""

import pytest
from playwright.sync_api import expect

from tests.browser.site.steps import (
    button,
    expect_badges,
    expect_board,
    game_row,
    open_table,
    opened_game,
    pick_computer,
    pick_opponent,
    submit_credentials,
    win_by_resignation,
)
from tests.support.api import Player
from tests.support.browser import SMALL_PHONE
from tests.support.game_page import centre


@pytest.fixture
def host(hall):
    return Player.guest(hall.url, "Ada")


@pytest.fixture
def friend(hall):
    return Player.guest(hall.url, "Ben")


def at_table(page, game):
    page.goto(f"/games/{game}")
    return page


@pytest.mark.parametrize("rules", ["letterio", "literati", "letterpress"])
def test_new_options_take_back_a_start_and_say_so(new_page, host, friend, rules):
    game = open_table(host, rules, clock={"bank_seconds": 480, "increment_seconds": 5})
    before = host.view(game)["options"]
    page = at_table(new_page(host), game)
    button(page, "Start").click()
    friend.post(f"/games/{game}/join")
    expect(page.locator("#progress")).to_contain_text("to press Start")
    assert page.locator("#toast").text_content() == ""

    button(page, "Options").click()
    page.get_by_role("radio", name="Strict").check()
    button(page, "Save").click()

    expect(page.locator("#toast")).to_contain_text("press Start again")
    expect(button(page, "Start")).to_be_enabled()
    assert host.view(game)["options"] == before | {"challenge": "strict"}


def test_the_host_frees_a_seat_and_gives_it_to_the_computer(new_page, host, friend):
    game = open_table(host, "literati")
    friend.post(f"/games/{game}/join")
    hosting, seated = at_table(new_page(host), game), at_table(new_page(friend), game)
    expect_badges(seated, "No clock", "By link only")
    expect(button(seated, "Options")).to_be_hidden()

    button(hosting, "Change seat 2").click()
    expect(hosting.get_by_role("dialog")).to_contain_text("\u2068Ben\u2069 sits here")
    pick_opponent(hosting, "Remove")
    expect(seated.locator("#toast")).to_contain_text("no longer have a seat")
    expect(button(seated, "Join")).to_be_visible()

    button(hosting, "Change seat 2").click()
    pick_computer(hosting, 2)
    expect(seated.locator("#progress")).to_contain_text("Stay to watch")
    button(hosting, "Start").click()
    expect_board(seated)


def test_a_leaving_host_hands_over_and_the_last_to_leave_closes_the_table(new_page, host, friend):
    game = open_table(host)
    friend.post(f"/games/{game}/join")
    page = at_table(new_page(friend, allow=["ERR_FAILED"]), game)
    host.post(f"/games/{game}/leave")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Hosted by Ben")

    page.route("**/leave", lambda route: route.abort(), times=1)
    button(page, "Leave").click()
    expect(page.locator("#toast")).to_contain_text("cannot be reached")
    button(page, "Leave").click()
    expect(page).to_have_url("/")
    expect(at_table(page, game).get_by_role("heading")).to_have_text("This table has closed")


def test_an_invitation_by_name_arrives_live_and_can_be_declined(new_page, hall, host):
    member, game = Player.account(hall.url), open_table(host)
    invited = new_page(member)
    invited.goto("/games")
    page = at_table(new_page(host, allow=["status of 404"]), game)
    page.get_by_text("Or invite a member by name").click()
    page.get_by_label("Member's name").fill("Nobody of this name")
    button(page, "Invite").click()
    expect(page.get_by_role("alert")).to_contain_text("No account has that name")
    page.get_by_label("Member's name").fill(member.name.lower())
    button(page, "Invite").click()
    expect(page.locator("#seats")).to_contain_text(f"Kept for {member.name}")

    expect(game_row(invited, "yours", game)).to_contain_text("Invited")
    game_row(invited, "yours", game).click()
    button(invited, "Decline").click()
    expect(page.locator("#seats")).not_to_contain_text("Kept for")


def test_a_profile_invites_its_player(new_page, hall):
    member, page = Player.account(hall.url), new_page()
    page.goto(f"/players/{member.id}")
    page.get_by_role("link", name="Invite to a game").click()
    expect(page.locator("#opponents")).to_contain_text(member.name)
    button(page, "Open the table").click()
    assert opened_game(page, hall)["seats"][1]["invited"] == member.name


def test_a_mute_hides_chat_until_it_is_undone_on_the_account_page(new_page, host, friend):
    game = open_table(host)
    friend.post(f"/games/{game}/join")
    page = at_table(new_page(host), game)
    friend.post(f"/games/{game}/chat", text="Hurry up")
    page.get_by_role("log").get_by_role("button", name="Ben").click()
    button(page, "Mute").click()
    expect(page.get_by_role("log")).to_be_empty()

    page.goto("/account")
    button(page, "Unmute").click()
    expect(page.get_by_text("To mute or block someone")).to_be_attached()
    expect(at_table(page, game).get_by_role("log")).to_contain_text("Hurry up")


def test_a_choice_made_for_an_empty_seat_cannot_throw_out_a_newcomer(new_page, host, friend):
    game = open_table(host)
    host.post(f"/games/{game}/chat", text="Before you came")
    page = at_table(new_page(host, allow=["status of 409"]), game)
    button(page, "Change seat 2").click()
    friend.post(f"/games/{game}/join")
    expect(page.locator("#seats")).to_contain_text("Ben")
    pick_computer(page, 2)
    expect(page.locator("#toast .error")).to_be_visible()
    assert friend.view(game)["you"] == 1

    host.post(f"/games/{game}/chat", text="Welcome")
    expect(at_table(new_page(friend), game).locator(".chat-message > bdi")).to_have_text("Welcome")


def test_invitations_say_what_really_happened(new_page, hall):
    host, member = Player.account(hall.url), Player.account(hall.url)
    game = open_table(host, opponents=["open", "open"])
    page = at_table(new_page(host, allow=["status of 40[03]"]), game)
    page.get_by_text("Or invite a member by name").click()

    def invite(name):
        page.get_by_label("Member's name").fill(name)
        page.keyboard.press("Enter")

    invite(host.name)
    expect(page.locator("#invite .problem")).to_be_visible()
    expect(page.locator("#toast")).to_be_empty()
    invite(member.name)
    expect(page.locator("#toast")).to_contain_text("will find your invitation")
    invite(member.name)
    expect(page.locator("#invite .problem")).to_contain_text("already")

    invited = at_table(new_page(member), game)
    expect(invited.get_by_text("You are invited")).to_be_visible()
    button(page, "Change seat 2").click()
    pick_opponent(page, "Withdraw the invitation")
    expect(invited.locator("#toast")).to_contain_text("no longer kept")
    expect(invited.get_by_text("You are invited")).to_be_hidden()

    member.send("PUT", f"/me/relations/{host.id}", json={"relation": "blocked"})
    page.goto(f"/new?invite={member.name}")
    button(page, "Open the table").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be invited")
    assert [each["id"] for each in host.get("/me/games")["games"]] == [game]


def test_an_invitee_who_is_signed_out_is_told_that_the_seat_is_kept(new_page, hall, host):
    member, game = Player.account(hall.url), open_table(host)
    host.post(f"/games/{game}/invite", name=member.name)
    page = at_table(new_page(), game)
    expect(page.locator("#kept")).to_contain_text(member.name)
    expect(page.get_by_role("main")).not_to_contain_text("is full")
    page.get_by_role("link", name="Sign in to take it").click()
    submit_credentials(page, member.name)
    button(page, "Join").click()
    expect(button(page, "Start")).to_be_visible()


def test_a_rematch_keeps_its_seats_and_the_asker_hears_of_a_refusal(new_page, host, friend):
    game = win_by_resignation(host, friend, listed=True)
    rematch = host.post(f"/games/{game}/rematch")["id"]
    asking, asked = at_table(new_page(host), rematch), at_table(new_page(friend), rematch)
    expect(asking.locator("#seats li", has_text="Ben")).to_contain_text("kept for the rematch")
    button(asked, "Decline").click()
    expect(asking.get_by_text("Ben declined the rematch.")).to_be_visible()


def test_the_host_names_someone_on_their_device(new_page, host):
    game = open_table(host, "letterpress", ["open", "open"])
    page = at_table(new_page(host), game)
    button(page, "Change seat 2").click()
    pick_opponent(page, "Someone beside me")
    page.get_by_role("textbox", name="Their name").fill("Gran")
    page.keyboard.press("Enter")
    expect(page.locator("#seats")).to_contain_text("Gran")
    assert host.view(game)["seats"][1]["name"] == "Gran"


def put_under_finger(control, spot):
    control.evaluate(
        """(control, [x, y]) => {
            control.style.cssText = `position: fixed; left: ${x - 20}px; top: ${y - 20}px`;
        }""",
        spot,
    )


def test_the_second_half_of_a_double_tap_presses_nothing_new(new_page, host, friend):
    game = open_table(host)
    host.post(f"/games/{game}/start")
    page = new_page(friend, device=SMALL_PHONE)
    page.clock.set_fixed_time(0)  # So that a slow machine does not part the two halves.
    at_table(page, game)
    # Start is made to appear just where Join was, as it does on some screens.
    spot = centre(button(page, "Join"))
    page.touchscreen.tap(*spot)
    expect(button(page, "Start")).to_be_focused()
    put_under_finger(button(page, "Start"), spot)
    page.touchscreen.tap(*spot)
    assert button(page, "Start").get_attribute("aria-busy") is None
    assert friend.view(game)["status"] == "waiting"

    page.clock.set_fixed_time(1000)
    page.touchscreen.tap(*spot)
    expect_board(page)


def test_a_dialog_that_looks_ready_takes_a_tap_where_the_last_one_fell(new_page, host):
    game = open_table(host)
    page = new_page(host, device=SMALL_PHONE, reduced_motion="reduce")
    page.clock.install(time=0)
    at_table(page, game)
    page.clock.pause_at(60)
    button(page, "Change seat 2").scroll_into_view_if_needed()
    spot = centre(button(page, "Change seat 2"))
    page.touchscreen.tap(*spot)
    dialog = page.get_by_role("dialog")
    put_under_finger(dialog.get_by_role("button", name="Someone beside me"), spot)
    while "is-settling" in dialog.get_attribute("class"):
        page.clock.run_for(10)

    page.touchscreen.tap(*spot)
    expect(page.get_by_role("textbox", name="Their name")).to_be_visible()
