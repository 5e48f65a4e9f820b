"""A strict game for three on a small phone, where there is most to tell and least room."""

import pytest
from playwright.sync_api import expect

from tests.browser.game.moves import play_of
from tests.browser.site.steps import opened_game
from tests.support.amateur import PASS
from tests.support.api import Player, start_game
from tests.support.browser import SMALL_PHONE
from tests.support.clipping import clipped_text

ACCEPT, CHALLENGE = {"type": "accept"}, {"type": "challenge"}
CAT = play_of(["H8", "I8", "J8"], "CAT")


def last_score(view):
    return view["history"][-1]["score"]


@pytest.fixture
def trio(deal, duel):
    deal(racks=["CATQZXE", "QZVVWWK", "HEDOG??"], lots=False)
    return duel(names=("Ada", "Ben", "Guest 7495"), challenge="strict")


def test_the_card_leads_with_the_latest_and_tells_a_penalty_once(trio, visit):
    game, ada, ben, cy = trio
    table = visit(ada, game, device=SMALL_PHONE).open()
    board = table.page.locator("#board")
    place = board.bounding_box()
    score = last_score(ada.act(ada.view(game), CAT))
    expect(table.detail).to_have_text(f"You played CAT for {score}.")
    assert board.bounding_box() == place
    cy.act(cy.view(game), CHALLENGE)
    failed = "Challenge failed: Guest 7495 doubted CAT, but it is a word."
    expect(table.detail).to_have_text(f"{failed} That will cost Guest 7495 a turn.")

    other = visit(ben, game, device=SMALL_PHONE).open()
    score = last_score(ben.act(ben.view(game), play_of(["H9"], "Q")))
    skipped = "Guest 7495 lost a turn for an earlier failed challenge."
    expect(other.detail).to_have_text(f"You played CQ for {score}. {skipped}")
    cy.act(cy.view(game), CHALLENGE)
    expect(table.detail).to_have_text(
        "Challenge upheld: Guest 7495 showed that CQ is not a word."
        f" Ben lost that turn and its {score} points. {skipped}"
    )
    expect(table.earlier).to_have_text(f"Earlier: {failed}")
    assert clipped_text(table.page, "#seats, #status") == []
    card = table.page.locator(".seat").last
    mark, avatar = (card.locator(part).bounding_box() for part in (".person-mark", ".avatar"))
    assert avatar["y"] - mark["y"] - mark["height"] >= 3


def test_a_third_player_is_told_that_giving_up_a_challenge_is_optional(trio, visit):
    game, ada, _, cy = trio
    table = visit(cy, game, device=SMALL_PHONE)
    # With the page's time standing still, the offer outlasts a slow machine.
    table.page.clock.set_fixed_time("2001-01-01")
    table.open()
    place = table.page.locator("#board").bounding_box()
    score = last_score(ada.act(ada.view(game), CAT))
    expect(table.detail).to_contain_text("give up your right to challenge it, so that Ben need not")
    expect(table.page.locator(".controls .primary:visible")).to_have_count(0)
    assert table.page.locator("#board").bounding_box() == place
    assert clipped_text(table.page, "#status, .controls") == []
    table.button("Do not challenge (optional)").click()
    expect(table.detail).to_have_text(f"Ada played CAT for {score}.")
    assert table.view()["open_challenge"]["undecided"] == [1]


def test_after_the_end_scores_have_names_and_a_declined_rematch_leads_on(hall, trio, visit):
    game, ada, ben, cy = trio
    score = last_score(cy.act(ada.act(ada.view(game), CAT), ACCEPT))
    table = visit(ada, game, device=SMALL_PHONE)
    page = table.page
    page.goto("/games")
    row = page.locator(f"a.game-row[href$='{game}']")
    expect(row).to_contain_text(f"{score} for you, 0 for \u2068Ben\u2069 and 0 for \u2068Guest")
    while (view := ada.view(game))["status"] == "playing":
        (ada, ben, cy)[view["to_move"]].act(view, PASS)

    rematch = cy.post(f"/games/{game}/rematch")["id"]
    table.open()
    expect(page.locator(".tally")).to_contain_text("Left with DEGHO and 2 blanks")
    table.button("Play again").click()
    expect(page).to_have_url(f"/games/{rematch}")
    ben.post(f"/games/{game}/rematch/decline")
    back = page.get_by_role("link", name="Back to the game")
    expect(back).to_have_attribute("href", f"/games/{game}")
    page.get_by_role("link", name="Open one like it").click()
    table.button("Open the table").click()
    new = opened_game(page, hall)
    assert (new["options"], len(new["seats"])) == (view["options"], 2)


def test_a_plan_leaves_the_real_scores_in_sight(duel, visit):
    game, _, ben = duel(rules="letterpress")
    table = visit(ben, game, device=SMALL_PHONE).open()
    table.tap_move({"cells": ["A1", "B1", "C1"]})
    expect(table.hand).to_have_count(3)
    expect(table.page.locator(".seat-preview")).to_have_text(["", ""])


def test_computers_of_one_level_are_numbered_and_free_seats_counted(hall, deal, visit):
    deal(lots=False)
    ada = Player.guest(hall.url, "Ada")
    page = visit(ada, start_game(ada, computers=["relaxed"] * 2)).open().page
    names = ["Ada", "Computer 1 (relaxed)", "Computer 2 (relaxed)"]
    expect(page.locator(".seat-name bdi")).to_have_text(names)

    waiting = Player.guest(hall.url).post("/games", rules="letterio", opponents=["open"] * 2)
    page.goto(f"/games/{waiting['id']}")
    expect(page.get_by_role("main")).to_contain_text("2 seats are free.")
