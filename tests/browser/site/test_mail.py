"""An address is confirmed, a reminder stopped and a password reset, on a phone."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.site.steps import button, give_turn
from tests.support.api import PASSWORD, Player, start_game
from tests.support.browser import SMALL_PHONE, accessibility_faults, overflows
from tests.support.mail import Postbox, link_in
from tests.support.processes import free_port

ADDRESS = "ann.with.a.rather.long.address.indeed@mail.example.org"


@pytest.fixture
def postbox():
    with Postbox() as running:
        yield running


def see(page, text):
    expect(page.get_by_text(text).filter(visible=True)).to_be_visible()
    assert (accessibility_faults(page), overflows(page)) == ([], False)


@pytest.mark.heavy
def test_confirming_unsubscribing_and_resetting(new_page, start_hall, postbox):
    url = f"http://127.0.0.1:{(port := free_port())}"
    start_hall(f"--smtp-url={postbox.url}", f"--public-url={url}", port=port)
    ann, bob = Player.account(url), Player.guest(url, "Bob")
    own = new_page(ann, device=SMALL_PHONE, allow=["status of 401"])
    own.goto("/account#email")
    own.get_by_label("Email address").fill(ADDRESS)
    own.get_by_label("Password of this account").fill(PASSWORD)
    button(own, "Add address").tap()
    see(own, f"Open the link in our email to {ADDRESS}.")
    own.goto("about:blank")

    # Mail opens its links in a browser that has no session.
    page = new_page(url=url, device=SMALL_PHONE, allow=["status of 404.*/mail/check"])
    page.goto(link_in(postbox.wait_for(ADDRESS)))
    see(page, f"For the account {ann.name}.")
    assert not ann.get("/me/mail")["confirmed"]
    button(page, "Confirm").tap()
    see(page, "Address confirmed")

    give_turn(start_game(ann, bob), ann, bob)
    reminder = postbox.wait_for(ADDRESS, 2)
    page.goto(link_in(reminder))
    see(page, "Stop these emails?")
    assert ann.get("/me/notices")["mail"]
    button(page, "Unsubscribe").tap()
    see(page, "You are unsubscribed")
    assert ann.get("/me/notices")["mail"] == []

    ann.send("PUT", "/me/notices", json=ann.get("/me/notices") | {"mail": ["turn"]})
    one_click = reminder["List-Unsubscribe"].strip("<>")
    reply = httpx.post(one_click, data={"List-Unsubscribe": "One-Click"}, trust_env=False)
    assert (reply.status_code, ann.get("/me/notices")["mail"]) == (200, [])

    page.goto("/sign-in")
    page.get_by_role("link", name="Forgot your password?").tap()
    see(page, "We will email you a link")
    page.get_by_label("Name or email address").fill(ADDRESS)
    button(page, "Send the link").tap()
    see(page, "Check your email")
    page.goto(link := link_in(postbox.wait_for(ADDRESS, 3)))
    see(page, f"For the account {ann.name}.")
    page.get_by_label("New password").fill("a new and better one")
    button(page, "Save and sign in").tap()
    page.wait_for_url(f"{url}/games")
    page.goto(link)
    see(page, "This link no longer works")

    page.goto("/account#email")
    see(page, "This address can reset your password")
    button(page, "Remove address").tap()
    expect(page.get_by_text("Type your password to remove the address.")).to_be_visible()
    page.get_by_label("Password of this account").fill("a new and better one")
    button(page, "Remove address").tap()
    see(page, "For turn reminders and a forgotten password")
