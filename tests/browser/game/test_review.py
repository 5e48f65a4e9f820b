"""Finding a planted blunder through the review, and doing better."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.game.moves import own_turn
from tests.support.amateur import PASS
from tests.support.browser import DESKTOP, SMALL_PHONE, TABLET, accessibility_faults, overflows
from tests.support.waiting import wait_until


def refined(player, game):
    def if_done():
        review = player.get(f"/games/{game}/review")
        return review["turns_refined"] == review["turns_total"] and review

    return wait_until(if_done, "the refined review")


def plant_blunder(solo, rules):
    """Follow the hints until one is worth far more than nothing, waste that turn, and resign.

    Swapping every tile is worth nothing. In Letterpress, a pass after the opponent's opening lets
    them end the game while they lead. A word's score would not do as a guide: many tiles may be
    taken straight back.
    """
    turns, worth = (range(1, 2), 0) if rules == "letterpress" else (range(8), 50)
    while True:
        game, ada = solo(rules=rules)
        while (view := own_turn(ada, game))["status"] == "playing" and view["turn"] in turns:
            best = ada.post(f"/games/{game}/hint")["moves"][0]
            if best["value"] < worth:
                ada.act(view, best["action"])
                continue
            waste = PASS if rules == "letterpress" else {"type": "swap", "letters": view["rack"]}
            ada.act(view, waste)
            if (after := own_turn(ada, game))["status"] == "playing":
                ada.act(after, {"type": "resign"})
            return game, ada, view


@pytest.mark.parametrize(
    ("rules", "device"),
    [("letterio", DESKTOP), ("literati", SMALL_PHONE), ("letterpress", DESKTOP)],
    ids=["letterio", "literati", "letterpress"],
)
def test_the_review_finds_a_planted_blunder(solo, visit, rules, device):
    game, ada, before = plant_blunder(solo, rules)
    table = visit(ada, game, device=device).open()
    page, turn = table.page, before["turn"]
    page.get_by_role("link", name="Review").click()
    page.wait_for_url("**/review*")
    table.wait_ready()
    review = refined(ada, game)
    for bar in ("#progress", "#refining"):
        expect(page.locator(bar)).to_be_hidden()
    expect(page.locator(".seat-note").nth(before["you"])).to_contain_text("% accuracy")
    expect(page.get_by_role("img", name="Your winning chances")).to_be_visible()
    if rules != "letterpress":
        expect(page.locator(".luck").first).to_contain_text("Points missed")

    worst = page.locator(".miss .choice").first
    expect(worst).to_contain_text("Blunder")
    expect(worst).to_contain_text(f"turn {turn + 1} ")
    worst.click()
    if rules == "letterpress":
        expect(table.detail).to_contain_text(re.compile("Blunder: it loses by|Threw away"))
    reviewed = review["turns"][turn]
    best = reviewed["analysis"]["best"][0]
    racks = ["".join(sorted(rack)) for rack in reviewed.get("racks", ())]
    expect(page.locator(".small-rack")).to_have_text(racks)
    page.locator("#choice-list .choice").first.click()
    expect(table.headline).to_have_text(f"Instead: {best['words'][0]}")
    expect(page.locator("#board .is-draft, .tray .slot")).to_have_count(
        len(best["action"].get("tiles") or best["action"]["cells"])
    )
    assert accessibility_faults(page) == []
    assert not overflows(page)

    table.press("try-again")
    expect(page.locator("#choices")).to_be_hidden()
    table.press("pass")
    expect(table.detail).to_contain_text("Keep looking")
    page.evaluate("scrollTo(0, 0)")
    table.lay(best["action"])
    table.press("play")
    expect(table.headline).to_have_text("Solved!")

    table.press("answer")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#remainder")).to_contain_text(f"{turn + 2} of")
    page.evaluate("location.hash = '#turn-1'")
    expect(page.locator("#remainder")).to_have_text(re.compile("^1 of"))
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    record = download.value.path().read_text()
    if rules == "letterpress":
        assert json.loads(record)["rules"] == rules
    else:
        assert "#player1" in record


@pytest.mark.heavy
def test_missed_turns_are_practised_on_a_phone(solo, visit):
    game, ada, before = plant_blunder(solo, "letterpress")
    best = refined(ada, game)["turns"][before["turn"]]["analysis"]["best"][0]
    table = visit(ada, game, device=SMALL_PHONE).open("/review")
    page = table.page
    page.get_by_role("link", name="Practise your misses").click()
    page.wait_for_url("**/practice")
    table.wait_ready()
    expect(page.locator("#remainder")).to_have_text("To go: 1")
    expect(page.locator("#choices")).to_be_hidden()
    table.press("pass")
    expect(table.detail).to_contain_text("Keep looking")
    table.lay(best["action"])
    table.press("play")
    expect(table.headline).to_have_text("Solved!")
    assert accessibility_faults(page) == []
    assert not overflows(page)
    table.press("go-on")
    expect(page.locator("#tally")).to_have_text("Solved: 1 · Coming back: 0")


def test_the_review_opens_only_once_the_game_is_over(duel, visit):
    game, ada, _ = duel()
    table = visit(ada, game).open("/review")
    expect(table.page).to_have_url(f"/games/{game}")


@pytest.mark.parametrize("device", [SMALL_PHONE, TABLET], ids=["phone", "tablet"])
def test_the_steps_of_a_review_need_no_scrolling(duel, visit, device):
    game, first, second = duel()
    second.act(first.move(first.view(game)), {"type": "resign"})
    table = visit(first, game, device=device).open("/review")
    expect(table.page.locator("#previous")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("device", [SMALL_PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_card_has_room_for_any_accuracy_beside_any_score(duel, visit, device):
    game, first, second = duel()
    second.act(first.move(first.view(game)), {"type": "resign"})
    card = visit(first, game, device=device).open("/review").page.locator(".seat").first
    needed, room = card.evaluate(
        """async (card) => {
        await document.fonts.ready;
        const note = card.querySelector(".seat-note"), text = new Range();
        card.querySelector(".seat-score").textContent = "888";
        note.textContent = "100% accuracy";
        text.selectNodeContents(note);
        return [text, note.parentElement].map((part) => part.getBoundingClientRect().width);
    }"""
    )
    assert 0 < needed <= room
