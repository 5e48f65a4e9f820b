"""A new hall, from its naming to a report, a ban, and a restore after its folder is lost."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from letterhall_web.credentials import SESSION_COOKIE
from tests.browser.site.steps import button, expect_board, give_turn
from tests.support.api import PASSWORD, Player, start_game
from tests.support.browser import SMALL_PHONE, accessibility_faults, overflows
from tests.support.processes import Hall, free_port, letterhall

pytestmark = pytest.mark.heavy

NAME = "Tiles & <b>Tea</b>"
WELCOME = "We play on Thursdays. Ask Olga for a link."
INSULT = "You play like a <b>turnip</b>"
COMPLAINT = "He is <b>rude</b> in every game"
REASON = "Insults"


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def hall(start_hall, port):
    return start_hall("--access", "members", port=port)


def command(*arguments, **settings):
    done = letterhall(*arguments, **settings)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def assert_sound(page):
    assert not overflows(page), page.url
    assert page.locator("b", has_text=re.compile("Tea|turnip|rude")).count() == 0, page.url


def join(page, link, name):
    """Returns the new member, for making moves without a board."""
    page.goto(link)
    assert_sound(page)
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    button(page, "Create account").click()
    expect(page.locator(".hero")).to_be_visible()
    (token,) = (each["value"] for each in page.context.cookies() if each["name"] == SESSION_COOKIE)
    return Player(link.partition("/join/")[0], token)


def sign_in(page, name):
    page.goto("/sign-in")
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.keyboard.press("Enter")


def follow(page, name, within="body"):
    """By key, since quick clicks count as a double tap. It waits for the next page's scripts."""
    with page.expect_navigation():
        page.locator(within).get_by_role("link", name=name).press("Enter")


def open_tab(page, name):
    follow(page, name, within=".admin-tabs")
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


def name_the_hall(page):
    page.goto("/")
    button(page, "Menu").click()
    follow(page, "Administration")
    assert_sound(page)
    open_tab(page, "Name and welcome")
    page.get_by_label("The hall's name").fill(NAME)
    page.get_by_label("Welcome text").fill(WELCOME)
    with page.expect_navigation():
        button(page, "Save").click()
    expect(page).to_have_title(f"Name and welcome · {NAME}")
    assert_sound(page)


def make_it_a_family_hall(page):
    open_tab(page, "Family setting")
    page.get_by_role("switch").check()
    expect(page.locator("#toast")).to_contain_text("Saved.")
    page.get_by_label("Words to add").fill("turnip, turnips swede")
    button(page, "Add").click()
    button(page, "Remove SWEDE").click()
    expect(page.locator("#added-words li")).to_have_text(["TURNIP", "TURNIPS"])
    assert_sound(page)
    assert accessibility_faults(page) == []


def invitation_for(page, people):
    open_tab(page, "Invitations")
    page.get_by_label("How many people").fill(str(people))
    button(page, "Make a link").click()
    expect(field := page.locator("#invitations input")).to_have_value(re.compile("/join/"))
    assert_sound(page)
    return field.input_value()


def report_the_chat(page):
    page.locator("#tab-chat").click()
    expect(page.locator(".chat-message > bdi")).to_have_text([INSULT])
    page.locator(".chat-author").click()
    assert_sound(page)
    button(page, "Report them").press("Enter")
    page.get_by_label("What happened?").fill(COMPLAINT)
    assert_sound(page)
    button(page, "Send report").press("Enter")
    expect(page.locator("#toast")).to_contain_text("Your report has gone")


def ban_and_resolve(page):
    page.goto("/")
    assert_sound(page)
    follow(page, "1 report waits")
    follow(page, COMPLAINT)
    expect(page.locator("#lines")).to_contain_text(INSULT)
    assert_sound(page)
    report = page.url
    follow(page, "Silence, ban or rename")
    page.locator("details:has(#ban) summary").click()
    form = page.locator("#ban")
    form.get_by_label("For how long").select_option(label="For good")
    form.get_by_label("Reason").fill(REASON)
    assert_sound(page)
    form.get_by_role("button", name="Ban").click()
    expect(page.locator(".in-force")).to_contain_text("Banned for good.")
    assert_sound(page)
    page.goto(report)
    with page.expect_navigation():
        button(page, "Resolve").click()
    expect(page.locator("#resolve")).to_have_count(0)


def test_a_hall_is_named_filled_kept_in_order_and_restored(
    new_page, hall, port, tmp_path, with_ai_cache
):
    owner, reporter = new_page(device=SMALL_PHONE), new_page()
    offender = new_page(device=SMALL_PHONE, allow=["status of 40[13]"])
    first_link = command("accounts", "invite", data_dir=hall.data_dir, public_url=hall.url)
    olga = join(owner, first_link, "Olga")
    command("accounts", "promote", "Olga", data_dir=hall.data_dir)
    hall.wait_until(lambda: olga.get("/hall")["admin"])
    name_the_hall(owner)
    make_it_a_family_hall(owner)
    link = invitation_for(owner, 3)
    ada, max_ = join(reporter, link, "Ada"), join(offender, link, "Max")

    spoiled, going_on = start_game(ada, max_, rated=True), start_game(ada, olga)
    give_turn(going_on, olga, ada)
    olga.move(olga.view(going_on))
    for page in (reporter, offender):
        page.goto(f"/games/{spoiled}")
        expect_board(page)
    max_.post(f"/games/{spoiled}/chat", text=INSULT)
    report_the_chat(reporter)
    ban_and_resolve(owner)
    # Both hear of it on their sockets.
    expect(offender.locator("#signed-out")).to_contain_text(REASON)
    expect(reporter.get_by_role("region", name="Game abandoned")).to_be_attached()
    assert ada.view(spoiled)["ending"] == "banned"
    assert_sound(offender)
    assert_sound(reporter)

    before = ada.view(going_on)
    command("db", "backup", tmp_path / "friday.db", data_dir=hall.data_dir)
    for page in (owner, reporter, offender):
        page.goto("about:blank")
    hall.stop()
    shutil.rmtree(hall.data_dir)
    (empty := tmp_path / "new-machine" / "data").mkdir(parents=True)
    command("db", "restore", tmp_path / "friday.db", "--data-dir", empty)

    with Hall(with_ai_cache(empty).parent, port=port):
        stranger = new_page(device=SMALL_PHONE)
        stranger.goto(f"/games/{going_on}")
        expect(stranger.locator(".door-welcome")).to_have_text(f"{NAME} {WELCOME}")
        assert_sound(stranger)
        sign_in(offender, "Max")
        expect(offender.locator("#credentials .problem")).to_contain_text(REASON)
        assert_sound(offender)
        join(stranger, link, "Noor")

        reporter.goto("/")
        expect(reporter.locator("#notes")).to_contain_text("has dealt with your report")
        after = ada.view(going_on)
        assert (after["board"], after["rack"]) == (before["board"], before["rack"])
        assert ada.move(after)["turn"] == before["turn"] + 1

        owner.goto("/admin/family")
        expect(owner.get_by_role("switch")).to_be_checked()
        expect(owner.locator("#added-words li")).to_have_text(["TURNIP", "TURNIPS"])
        open_tab(owner, "Log")
        for text in (NAME, "TURNIP", REASON):
            expect(owner.locator("#log")).to_contain_text(text)
        assert_sound(owner)
