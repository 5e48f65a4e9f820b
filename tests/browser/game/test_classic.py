"""Classic, with a challenge that gives points and a clock that runs into overtime."""

from playwright.sync_api import expect

from tests.browser.game.moves import with_a_word
from tests.support.browser import SMALL_PHONE


def test_a_mistaken_challenge_gives_points_and_overtime_takes_them(duel, visit):
    clock = {"bank_seconds": 5, "overtime_seconds": 600}
    game, ada, ben = duel(rules="classic", challenge="five_point", clock=clock)
    view, move = with_a_word(ada, game, ben)
    score = ada.act(view, move)["seats"][view["you"]]["score"]
    table = visit(ben, game, device=SMALL_PHONE).open()
    table.button("Challenge").click()
    dialog = table.page.get_by_role("dialog")
    expect(dialog).to_contain_text(f"If the move stands, {ada.name} gains 5 points.")
    dialog.get_by_role("button", name="Challenge").click()
    expect(table.detail).to_contain_text(f"That gave {ada.name} 5 points.")
    expect(table.headline).to_have_text("Your turn")
    assert table.view()["seats"][view["you"]]["score"] == score + 5

    expect(table.page.locator(".seat-clock").nth(1)).to_contain_text("\N{MINUS SIGN}")
    ben.act(ben.view(game), {"type": "resign"})
    expect(table.page.locator("#result")).to_contain_text("Clock")
    expect(table.page.locator("#moves")).to_contain_text("Overtime cost you")
