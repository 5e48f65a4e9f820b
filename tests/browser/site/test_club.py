"""A members' hall, from its door to its administrators' pages, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import PASSWORD, Player
from tests.support.browser import SMALL_PHONE, accessibility_faults, overflows
from tests.support.processes import Hall, letterhall

pytestmark = pytest.mark.heavy

NAME = "<i>Tiles</i> & Tea, the club with a very long name"
WELCOME = '<img src=x onerror="alert(1)">\n{{ 7 * 7 }} Thursdays'
NEWS = "</aside><script>alert(2)</script> No play on Friday"


@pytest.fixture(scope="module")
def hall(tmp_path_factory, with_ai_cache):
    folder = with_ai_cache(tmp_path_factory.mktemp("club") / "data").parent
    with Hall(folder, "--access", "members", "--no-rate-limits") as running:
        yield running


@pytest.fixture(scope="module")
def admin(hall):
    link = letterhall("accounts", "invite", data_dir=hall.data_dir).stdout.strip()
    owner = Player.account(hall.url, invite=link.rpartition("/")[2])
    assert letterhall("accounts", "promote", owner.name, data_dir=hall.data_dir).returncode == 0
    return owner


def register(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()


def assert_sound(page):
    assert not overflows(page), page.url
    assert page.locator("main img, main i:text('Tiles')").count() == 0
    assert accessibility_faults(page) == [], page.url


def test_a_stranger_sees_the_name_and_welcome_as_text_and_no_more(new_page, admin):
    page = new_page(admin, device=SMALL_PHONE)
    page.goto("/admin/hall")
    page.get_by_label("The hall's name").fill(NAME)
    page.get_by_label("Welcome text").fill(WELCOME)
    page.get_by_role("textbox", name="Announcement").fill(NEWS)
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".announcement")).to_have_text(NEWS)
    expect(page).to_have_title(f"Name and welcome · {NAME}")
    assert_sound(page)
    page.goto("/admin/log")
    for text in (NAME, WELCOME, NEWS):
        expect(page.locator("#log")).to_contain_text(text)
    assert_sound(page)
    page.goto("/")
    expect(page.locator(".hero")).to_contain_text(WELCOME)

    door = new_page(device=SMALL_PHONE)
    door.goto("/lobby")
    expect(door).to_have_url(re.compile(r"/sign-in\?next=%2Flobby$"))
    expect(door.locator(".door-welcome")).to_have_text(f"{NAME} {WELCOME}")
    assert "Friday" not in door.content()
    assert door.locator("a[href='/lobby'], a[href^='/register']").count() == 0
    assert door.request.get("/manifest.webmanifest").json()["name"] == NAME
    assert_sound(door)


def test_an_invitation_lets_people_in_until_it_is_revoked(new_page, admin):
    page = new_page(admin, device=SMALL_PHONE)
    page.goto("/admin/invitations")
    page.get_by_label("Whom it is for").fill(NAME)
    page.get_by_label("How many people").fill("2")
    page.get_by_role("button", name="Make a link").click()
    field = page.locator("#invitations input")
    expect(field).to_have_value(re.compile("/join/"))
    link = field.input_value()
    assert_sound(page)

    newcomer = new_page(device=SMALL_PHONE)
    newcomer.goto(link)
    register(newcomer, "Noor")
    expect(newcomer.locator(".hero")).to_be_visible()
    assert newcomer.locator(".admin-link").count() == 0

    page.reload()
    expect(page.locator("#invitations")).to_contain_text("Used: 1 of 2")
    page.get_by_role("button", name="Revoke").click()
    page.get_by_role("dialog").get_by_role("button", name="Revoke").click()
    expect(page.locator("#invitations")).to_have_count(0)
    late = new_page(allow=["status of 403"])
    late.goto(link)
    expect(late.locator("main")).to_contain_text("This invitation has been revoked.")

    page.goto("/admin")
    expect(page.locator("[data-count=accounts] dd")).to_have_text("2")
    assert_sound(page)


def test_a_hall_with_no_guests_sends_a_stranger_to_sign_in_and_back(new_page, start_hall):
    url = start_hall("--access", "accounts").url
    game = Player.account(url).post("/games", rules="letterio", opponents=["open"])["id"]
    page = new_page(url=url)
    page.goto(f"/games/{game}")
    page.get_by_role("button", name="Join").click()
    expect(page.locator("main")).to_contain_text("This hall has no guests.")
    page.get_by_role("link", name="Create an account").click()
    expect(page).to_have_url(re.compile("/register"))
    register(page, "Noor")
    expect(page).to_have_url(f"{url}/games/{game}")
    page.get_by_role("button", name="Join").click()
    expect(page.locator("#start")).to_be_visible()
