"""The list of people, a profile's records, and a new game with someone known."""

from playwright.sync_api import expect

from tests.browser.site.steps import (
    button,
    expect_board,
    game_row,
    open_table,
    opened_game,
    win_by_resignation,
)
from tests.support.api import Player
from tests.support.browser import SMALL_PHONE, accessibility_faults, overflows
from tests.support.waiting import wait_until


def test_one_tap_invites_a_guest_to_the_same_game_and_they_take_their_seat(new_page, hall):
    ada, gran = Player.guest(hall.url, "Ada"), Player.guest(hall.url, "<b>Gran</b>")
    last = win_by_resignation(ada, gran, rules="literati", clock={"turn_seconds": 86400})
    theirs = new_page(gran, reduced_motion="reduce")
    theirs.goto("/games")
    wait_until(lambda: ada.get("/me/people")["played"][0]["here"])

    page = new_page(ada, device=SMALL_PHONE, reduced_motion="reduce")
    page.goto("/games")
    page.get_by_role("link", name="People").tap()
    for text in (gran.name, "Here now", "You lead 1\u20130", "Literati", "1 day a turn"):
        expect(page.locator("#played li")).to_contain_text(text)
    assert (accessibility_faults(page), overflows(page)) == ([], False)
    button(page, "Play again").press("Enter")
    table = opened_game(page, hall)
    assert (table["rules"], table["options"]) == ("literati", ada.view(last)["options"])

    game_row(theirs, "yours", table["id"]).click()
    expect(theirs.locator("#invited")).to_be_visible()
    expect(theirs.locator("#kept")).to_be_hidden()
    button(theirs, "Join").press("Enter")
    button(theirs, "Start").press("Enter")
    expect_board(page)

    theirs.goto(f"/players/{ada.id}")
    expect(theirs.locator("#contact")).to_contain_text("They lead 1\u20130")
    view = ada.view(last)
    score = view["seats"][view["you"]]["score"]
    word = next(entry for entry in view["history"] if entry["seat"] == view["you"])["words"][0]
    figures = ["1 of 1", f"{score}", f"{score}", f"{word} for {score}", "0"]
    expect(theirs.locator("#literati dd")).to_have_text(figures)
    expect(theirs.locator("#literati a")).to_have_count(0)
    assert accessibility_faults(theirs) == []
    theirs.get_by_role("link", name="Invite to a game").press("Enter")
    expect(theirs.locator("#opponents")).to_contain_text("Ada")
    button(theirs, "Open the table").press("Enter")
    assert opened_game(theirs, hall)["seats"][1]["invited_id"] == ada.id


def test_a_member_is_found_starred_and_offered_in_the_invite_field(new_page, hall):
    ada, ben = Player.guest(hall.url), Player.account(hall.url)
    page = new_page(ada, reduced_motion="reduce")
    page.goto("/people")
    expect(page.locator("#nobody")).to_be_visible()
    search = page.get_by_label("Find a member")
    search.fill("Nobody at all")
    expect(page.locator("#search-status")).to_contain_text("No other member")
    search.fill(ben.name[:-1].upper())
    star = page.locator("#found .star")
    star.press("Enter")
    expect(star).to_have_attribute("aria-pressed", "true")
    expect(star).to_be_focused()
    assert accessibility_faults(page) == []
    search.fill("")

    button(page.locator("#starred"), ben.name).press("Enter")
    button(page, "Remove their star").press("Enter")
    expect(page.locator("#nobody")).to_be_visible()
    page.goto(f"/players/{ben.id}")
    button(page, ben.name).press("Enter")
    button(page, "Star them").press("Enter")
    expect(page.locator("#contact .star")).to_have_attribute("aria-pressed", "true")
    assert ada.get("/me/stars") == {"player_ids": [ben.id]}
    assert ada.get(f"/players/{ben.id}")["against_you"] == {"wins": 0, "losses": 0, "draws": 0}

    page.goto(f"/games/{open_table(ada)}")
    page.locator("#by-name summary").press("Enter")
    page.get_by_label("Member's name").fill(ben.name[:-1])
    expect(page.locator("#invite option")).to_have_attribute("value", ben.name)
