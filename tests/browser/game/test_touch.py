"""A phone: real touch input, and a page that fits."""

import pytest
from playwright.sync_api import expect

from tests.browser.game.moves import own_turn, with_a_word
from tests.support.browser import SMALL_PHONE, accessibility_faults, overflows
from tests.support.game_page import Finger, centre


def test_a_word_is_dragged_out_by_finger(duel, visit):
    game, ada, ben = duel()
    view, word = with_a_word(ada, game, ben)
    table = visit(ada, game, device=SMALL_PHONE, reduced_motion="no-preference").open()
    finger = Finger(table.page)
    for tile in word["tiles"]:
        source = table.rack_tile("?" if tile.get("blank") else tile["letter"])
        finger.carry(centre(source), centre(table.square(tile["at"])))
        expect(table.page.locator(".drop-target")).to_have_css("opacity", "1")
        finger.let_go()
        if tile.get("blank"):
            table.name_blank(tile["letter"])
        expect(table.square(tile["at"])).to_have_text(tile["letter"])
    table.press("play")
    table.wait_for_turn(view["turn"] + 1)
    assert table.board() == table.view()["board"] != view["board"]


def test_a_word_is_laid_by_tapping_each_tile_and_its_square(duel, visit):
    game, ada, ben = duel()
    view, word = with_a_word(ada, game, ben)
    table = visit(ada, game, device=SMALL_PHONE).open()
    table.tap_move(word)
    table.tap(table.square(word["tiles"][0]["at"]))
    expect(table.draft).to_have_count(len(word["tiles"]) - 1)
    table.tap_move({"tiles": word["tiles"][:1]})
    table.page.locator("#play").tap()
    table.wait_for_turn(view["turn"] + 1)
    assert table.board() == table.view()["board"] != view["board"]


def test_a_double_tap_zooms_the_board_and_never_the_page(duel, visit):
    game, ada, _ = duel()
    table = visit(ada, game, device=SMALL_PHONE).open()
    finger, star = Finger(table.page), table.square("H8")
    width = star.bounding_box()["width"]

    finger.double_tap(centre(table.page.locator("#shuffle")))
    expect(table.announcer.locator("p", has_text="Rack:")).to_have_count(2)
    assert table.page.evaluate("visualViewport.scale") == 1
    assert table.page.locator("#shuffle").get_attribute("title") is None

    finger.double_tap(centre(star))
    expect(table.page.locator("#board")).to_contain_class("is-zoomed")
    assert star.bounding_box()["width"] > 1.9 * width
    letter = table.rack().replace("?", "")[0]
    finger.carry(centre(table.rack_tile(letter)), centre(star))
    finger.let_go()
    expect(star).to_have_text(letter)

    finger.double_tap(centre(table.square("G7")))
    expect(table.page.locator("#board")).not_to_contain_class("is-zoomed")
    assert table.page.evaluate("visualViewport.scale") == 1


@pytest.mark.parametrize("rules", ["letterio", "letterpress"])
def test_the_game_fits_each_screen_without_scrolling(solo, visit, rules):
    game, ada = solo(rules=rules, clock={"bank_seconds": 3600})
    for _ in range(2):
        ada.move(own_turn(ada, game))
    table = visit(ada, game, device=SMALL_PHONE, tips=True).open()
    page = table.page
    assert accessibility_faults(page) == []
    page.locator("#close-tips").tap()
    assert page.locator("#board").bounding_box()["width"] >= 340
    assert page.locator("#hand").bounding_box()["height"] >= 44
    assert all(b.bounding_box()["height"] >= 48 for b in page.locator(".controls > :visible").all())

    table.button("More").tap()
    expect(page.locator("#resign")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    for width, height in ((360, 640), (390, 844), (768, 1024), (740, 360), (1440, 900)):
        page.set_viewport_size({"width": width, "height": height})
        for part in ("#seats", "#status", "#board", "#hand", "#play"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert not overflows(page)
        assert page.evaluate("document.documentElement.scrollHeight") <= height
