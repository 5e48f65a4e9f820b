"""A player's card follows the view, and their name offers to mute or block them."""

from playwright.sync_api import expect

from tests.support.api import Player, start_game


def test_a_silent_player_is_blocked_from_their_card_and_unblocked_from_the_tally(duel, visit):
    game, ada, ben = duel()
    table = visit(ada, game).open()
    table.page.locator("#seats").get_by_role("button", name=ben.name).click()
    table.dialog.get_by_role("button", name="Block").click()
    expect(table.page.locator("#toast")).to_contain_text("is blocked")

    ben.act(ada.move(ada.view(game)), {"type": "pass"})
    ben.act(ben.view(game), {"type": "resign"})
    table.page.locator(".tally").get_by_role("button", name=ben.name).click()
    expect(table.dialog.get_by_role("button", name="Unblock")).to_be_visible()


def test_a_card_follows_a_player_who_is_renamed_and_then_deleted(hall, visit):
    ada, ben, cy = (Player.guest(hall.url, name) for name in ("Ada", "Ben", "Cyrus"))
    game = start_game(ada, ben, cy, rules="letterpress")
    seats = visit(ada, game).open().page.locator("#seats")
    expect(seats).to_contain_text("Cyrus")
    cy.send("PATCH", "/me", json={"name": "Cyril"})
    ben.post(f"/games/{game}/chat", text="Who is that?")
    expect(seats).to_contain_text("Cyril")
    cy.post("/me/delete")
    expect(seats).to_contain_text("Former player")
    expect(seats).not_to_contain_text("Cyril")
