"""Choosing how well the computer plays, and seeing one's own step rise."""

import re

from playwright.sync_api import expect

from letterhall.rules import action_to_json
from tests.browser.site.steps import button, expect_board, opened_game, pick_step
from tests.rules.table import across
from tests.support.api import Player
from tests.support.browser import DESKTOP, SMALL_PHONE, accessibility_faults, overflows


def test_a_win_raises_the_step_that_each_page_shows(new_page, hall, deal):
    ada = Player.guest(hall.url, "Ada")
    deal(racks=["CAT", "QZV"], bag="", lots=False)
    page = new_page(ada, device=SMALL_PHONE)
    page.goto("/")
    expect(page.locator("#level-meaning")).to_contain_text("starts at step 3")
    button(page, "Play the computer").first.tap()
    game = opened_game(page, hall)["id"]
    expect(page.locator("#seats")).to_contain_text("Computer (step 3)")
    ada.act(ada.view(game), action_to_json(across("H8", "CAT")))
    expect(page.locator("#next-step")).to_have_text(
        "You move up! Your next matched game is at step 6."
    )
    page.set_viewport_size(DESKTOP["viewport"])
    expect(page.locator("#next-step")).to_be_visible()
    deal()
    page.locator("#rematch").tap()
    expect(page.locator("#seats")).to_contain_text("Computer (step 6)")

    page.goto("/")
    expect(page.locator("#level-meaning")).to_have_text("Your step is 6 in Letterio.")
    page.goto(f"/players/{ada.id}")
    expect(page.locator("#letterio")).to_contain_text("Your matched step: 6")
    chart = page.get_by_role("img", name=re.compile("From step 3 on .* to step 6 now"))
    expect(chart).to_be_visible()
    other = new_page(Player.guest(hall.url, "Ben"))
    other.goto(f"/players/{ada.id}")
    expect(other.locator("#letterio")).not_to_contain_text("step")


def test_a_tap_on_a_number_picks_that_step_and_a_seat_remembers_it(new_page):
    page = new_page(device=SMALL_PHONE)
    page.add_init_script("localStorage.level = 'relaxed'")  # As the first release left it.
    page.goto("/")
    matched, slider = page.get_by_role("switch", name="Matched to you"), page.get_by_role("slider")
    expect(slider).to_have_value("2")
    for step in (1, 10, 7, 7):
        matched.check()
        pick_step(page, step)
        expect(matched).not_to_be_checked()
        expect(slider).to_have_attribute("aria-valuetext", re.compile(f"^Step {step}: "))

    page.goto("/new")
    page.get_by_role("button", name="A friend").tap()
    expect(slider).to_have_value("7")
    assert not overflows(page)
    assert accessibility_faults(page) == []
    slider.press("ArrowRight")
    slider.press("Enter")
    page.get_by_role("button", name="Computer (step 8)").tap()
    expect(matched).to_be_focused()
    matched.press("Space")
    matched.press("Enter")
    expect(page.locator("#opponents")).to_contain_text("Computer (matched)")
    button(page, "Start playing").tap()
    expect_board(page)
    expect(page.locator("#seats")).to_contain_text("Computer (step 3)")
