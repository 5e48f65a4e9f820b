"""What the status card, the list and the announcements tell."""

import re

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.game.lossy_link import LossyLink
from tests.browser.game.moves import play_of
from tests.support.amateur import PASS
from tests.support.api import Player, start_game
from tests.support.browser import PHONE

CHALLENGE = {"type": "challenge"}
OFFLINE = ["ERR_INTERNET_DISCONNECTED", "ERR_FAILED", "ERR_CONNECTION", "WebSocket"]
CAT = play_of(["H8", "I8", "J8"], "CAT")

_IS_WHOLE = """(text) => {
  const [box, card] = [text, text.closest("#status")].map((e) => e.getBoundingClientRect());
  const controls = document.querySelector(".controls").getBoundingClientRect();
  return text.scrollWidth <= text.clientWidth && text.scrollHeight <= text.clientHeight + 1
    && box.right <= card.right && box.bottom <= card.bottom && controls.bottom <= innerHeight;
}"""


def test_challenge_keeps_its_place_and_a_departure_hides_no_move(deal, duel, visit):
    deal(racks=["CATQZXE", "HEDOGSV", "QZVVWWK"], lots=False)
    game, ada, ben, cy = duel(names=("Ada", "Ben", "Cy"), challenge="strict")
    table = visit(ada, game, device=PHONE).open()
    bag = table.page.locator("#remainder")
    places = [bag.bounding_box()["x"], table.page.locator("#challenge").bounding_box()["x"]]

    cy.act(ada.act(ada.view(game), CAT), {"type": "accept"})
    ben.act(ben.view(game), play_of(["I9", "J9"], "HE"))
    table.wait_for_turn(2)
    expect(bag).to_have_text(re.compile(r"\d+ in bag"))
    assert table.page.locator("#challenge").bounding_box()["x"] == places[1]
    assert abs(bag.bounding_box()["x"] - places[0]) < 10
    cy.act(cy.view(game), {"type": "resign"})
    expect(table.detail).to_have_text(
        re.compile(r"^Ben played HE, AH and TE for [1-9]\d*\. Cy resigned\.$")
    )


def test_a_verdict_and_all_that_follows_it_is_never_cut(deal, duel, visit):
    deal(racks=["CATQZXE", "HODOGSV", "QZVVWWK"], lots=False)
    names = ("Ada Augusta Lovelace", "Benjamin Disraeli", "Cyrano de Bergerac")
    game, ada, ben, cy = duel(names=names, challenge="strict")
    table = visit(ada, game).open()
    cy.act(ada.act(ada.view(game), CAT), {"type": "accept"})
    ben.act(ben.view(game), play_of(["I9", "J9"], "HO"))
    cy.act(cy.view(game), CHALLENGE)

    verdict = f"Challenge failed: {cy.name} doubted HO, AH and TO, but they are words."
    penalty = f"{cy.name} lost a turn for a failed challenge."
    expect(table.announcer).to_contain_text(verdict + penalty)
    rows = table.page.locator("#moves li")
    expect(rows).to_contain_text([penalty, verdict, "HO", "CAT"])
    table.reload()
    expect(table.detail).to_contain_text(f"{verdict} {penalty}")
    expect(table.detail).to_contain_text(f"{ben.name} played HO, AH and TO")
    for width, height in ((320, 568), (390, 844), (1280, 720)):
        table.page.set_viewport_size({"width": width, "height": height})
        assert table.detail.evaluate(_IS_WHOLE), width
        assert table.headline.evaluate(_IS_WHOLE), width


def test_the_computers_challenge_is_still_told_after_its_move(hall, deal, visit):
    deal(racks=["QZVVWWK", "RETAINS"], lots=False)
    ada = Player.guest(hall.url, "Ada")
    game = start_game(ada, computers=["expert"], challenge="strict")
    table = visit(ada, game).open()
    table.play(play_of(["H8", "I8"], "QZ"), table.view())
    table.wait_for_turn(3)
    told = (
        r"^Earlier: Challenge upheld: .* QZ is not a word\. You lost that turn and its \d+ points"
    )
    expect(table.earlier).to_have_text(re.compile(told))
    expect(table.detail).to_contain_text("Computer (expert) played")
    (summary,) = ada.get("/me/games")["games"]
    assert (summary["headline"], " ".join(summary["news"])) == (
        "Your turn",
        f"{table.earlier.inner_text().removeprefix('Earlier: ')} {table.detail.inner_text()}",
    )


def test_rounds_stay_in_view_and_tips_follow_the_options(duel, visit):
    game, ada, ben = duel(rules="letterpress", rounds=10, challenge="friendly", repeats="prefix")
    ada.act(ada.view(game), {"type": "word", "cells": ["A1", "B1"]})
    table = visit(ben, game, tips=True, device=PHONE).open()
    expect(table.page.locator("#challenge")).to_be_enabled()
    expect(table.page.locator("#remainder")).to_have_text("10 rounds left")
    expect(table.page.locator("#tips")).to_contain_text("nor can its beginning")
    expect(table.page.locator("#tips")).to_contain_text("A challenge costs you nothing")


def test_a_move_made_offline_waits_can_be_cancelled_and_outlasts_a_reload(duel, visit):
    game, ada, ben = duel()
    table = visit(ada, game, allow=OFFLINE).open()
    context = table.page.context
    context.set_offline(True)
    table.pass_turn()
    expect(table.detail).to_have_text("Your move will be sent when you are back online.")
    table.press("cancel")
    expect(table.detail).to_have_text("Cancelled. Your move was not sent.")
    context.set_offline(False)
    expect(table.page.locator("#connection")).to_be_hidden()
    table.reload()
    expect(table.page.locator("#cancel")).to_be_hidden()
    assert table.view()["turn"] == 0

    link = LossyLink(table)
    table.reload()
    table.pass_turn()
    table.reload()
    expect(table.page.locator("#cancel")).to_be_visible()
    assert table.view()["turn"] == 0
    link.loses = None
    table.wait_for_turn(1)

    # A move that the game has overtaken is dropped, and the page says so.
    link.loses = "actions"
    table.press("resign")
    table.dialog.get_by_role("button", name="Resign").click()
    expect(table.page.locator("#cancel")).to_be_visible()
    table.page.goto("about:blank")
    link.loses = None
    ben.act(ben.view(game), PASS)
    expect(table.open().detail).to_contain_text("The game went on before your move could be sent.")
    assert table.view()["status"] == "playing"


@pytest.mark.heavy
def test_while_the_hall_is_down_the_clock_stands_and_a_move_may_have_arrived(
    start_hall, duel, visit
):
    hall = start_hall("--no-rate-limits")
    game, ada, _ = duel(url=hall.url, clock={"turn_seconds": 120})
    table = visit(ada, game, allow=OFFLINE)
    table.page.clock.install()
    table.open()
    supervisor = psutil.Process(hall.pid)
    for process in (supervisor, *supervisor.children(recursive=True)):
        process.kill()

    expect(table.detail).to_contain_text("comes back to the clock")
    clock = table.page.locator(".seat-clock").first
    shown = clock.inner_text()
    table.page.clock.fast_forward(200_000)
    table.pass_turn()
    expect(table.detail).to_contain_text("It will be sent again")
    assert clock.inner_text() == shown != "0:00"
    table.press("cancel")
    expect(table.detail).to_contain_text("it may already have arrived")


def test_chat_that_came_meanwhile_is_unread_until_read_on_any_device(duel, visit):
    game, ada, ben = duel()
    ben.post(f"/games/{game}/chat", text="Good luck")
    table = visit(ada, game).open()
    mark = table.page.locator("#tab-chat .unread")
    expect(mark).to_be_visible()
    with table.page.expect_response("**/chat/read"):
        table.press("tab-chat")
    expect(mark).to_be_hidden()
    expect(visit(ada, game).open().page.locator("#tab-chat .unread")).to_be_hidden()


def test_a_rematch_can_be_declined_and_is_offered_to_no_watcher(hall, duel, visit):
    game, ada, ben = duel()
    ben.act(ada.act(ada.view(game), PASS), {"type": "resign"})
    first, second, watcher = (visit(p, game).open() for p in (ada, ben, Player(hall.url)))
    ada.post(f"/games/{game}/rematch")
    expect(first.detail).to_contain_text("You have asked for a rematch.")
    expect(first.page.locator("#decline")).to_be_hidden()
    second.button("Decline").click()
    expect(first.detail).to_contain_text(f"{ben.name} declined the rematch.")
    expect(watcher.page.locator("#rematch")).to_be_hidden()

    ada.post(f"/games/{game}/rematch")
    second.button("Play again").click()
    expect(first.detail).to_contain_text("The rematch has begun.")
