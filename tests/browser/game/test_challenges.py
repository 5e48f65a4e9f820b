"""Challenges and clocks, where they hold up a game or end it."""

from playwright.sync_api import expect

from tests.browser.game.moves import non_word
from tests.support.amateur import PASS


def test_going_out_with_a_non_word_waits_and_a_challenge_plays_on(duel, visit):
    game, *players = duel(challenge="friendly")
    view = players[0].view(game)
    while view["bag"]:
        mover = players[view["to_move"]]
        view = mover.act(view := mover.view(game), non_word(view))
    seat = view["to_move"]
    last, other = visit(players[seat], game).open(), visit(players[1 - seat], game).open()
    last.press("swap")
    expect(last.detail).to_have_text("The bag holds too few tiles for a swap.")

    rack = last.rack()
    last.play(non_word(view := last.view()), view)
    expect(last.headline).to_have_text(f"Waiting for {other.player.name} to accept")
    expect(last.page.locator("#result")).to_be_hidden()
    expect(other.headline).to_have_text("Accept or challenge")
    other.button("Challenge").click()
    expect(last.headline).to_have_text("Your turn")
    assert (last.board(), sorted(last.rack())) == (view["board"], sorted(rack))

    last.play(non_word(view := last.view()), view)
    other.button("Accept").click()
    last.expect_final_scores()
    expect(last.detail).to_contain_text("You used the last tile.")


def test_a_move_held_for_a_third_players_challenge_goes_in_by_itself(duel, visit):
    game, ada, ben, _ = duel(names=("Ada", "Ben", "Cy"), challenge="strict")
    table = visit(ben, game, allow=["status of 409"]).open()
    ada.act(view := ada.view(game), non_word(view))
    table.wait_for_turn(1)
    table.play(PASS, table.view())
    assert [entry["type"] for entry in table.view()["history"]] == ["play", "pass"]


def test_a_clock_runs_down_and_ends_the_game(duel, visit):
    game, ada, _ = duel(clock={"turn_seconds": 5})
    table = visit(ada, game).open()
    expect(table.headline).to_have_text("Game abandoned")
    expect(table.page.locator("#moves")).to_contain_text("You ran out of time.")
    expect(table.page.locator(".seat-clock").first).to_have_text("0:00")


def test_a_clock_follows_the_server_whatever_the_devices_date(duel, visit):
    game, ada, _ = duel(clock={"bank_seconds": 1800})
    table = visit(ada, game)
    table.page.clock.install(time="2001-01-01")
    table.open()
    running, waiting = table.page.locator(".seat-clock").all()
    expect(running).to_contain_text("29:")
    expect(waiting).to_have_text("30:00")
