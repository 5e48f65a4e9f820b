"""Each game from its first move to its tally, through all four services."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.game.moves import non_word, with_a_word
from tests.support.api import Player, in_turn_order, start_game
from tests.support.browser import SMALL_PHONE, accessibility_faults, overflows
from tests.support.game_page import any_move, outlast_double_tap

pytestmark = pytest.mark.heavy


def play_by_keyboard(table):
    """To the end of the game. Returns each previewed gain, with the turn that it was for."""
    keyboard, previews = table.page.keyboard, {}
    while (view := table.wait_for_own_turn_or_end())["status"] == "playing":
        action = any_move(view)
        if action["type"] == "pass":
            table.tab_to("#pass")
            keyboard.press("Enter")
            table.tab_to("dialog .primary")
            keyboard.press("Enter")
            table.wait_for_turn(view["turn"] + 1)
            continue
        table.type_move(action, view)
        previews[view["turn"]] = int(table.page.inner_text("#gain"))
        keyboard.press("Enter")
        table.wait_for_turn(view["turn"] + 1)
    return previews


def test_letterio_against_the_computer_by_keyboard_alone(solo, visit):
    game, ada = solo()
    table = visit(ada, game).open()

    previews = play_by_keyboard(table)

    view = table.expect_final_scores()
    assert len(previews) > 3
    assert previews == {turn: view["history"][turn]["score"] for turn in previews}
    assert table.board() == view["board"]
    for seat in view["seats"]:
        row = table.page.locator(".tally tbody tr", has_text=seat["name"].split()[0])
        played, racks, total = (
            int(text.replace("\N{MINUS SIGN}", "-")) for text in row.locator("td").all_inner_texts()
        )
        assert (played + racks, racks) == (total, seat["adjustment"])
    assert accessibility_faults(table.page) == []

    table.tab_to("#rematch")
    table.page.keyboard.press("Enter")
    expect(table.page).not_to_have_url(re.compile(game))
    expect(table.slots).to_have_count(7)


def test_letterpress_on_one_device_by_keyboard_alone(hall, visit):
    ada = Player.guest(hall.url, "Ada")
    game = ada.post("/games", rules="letterpress", opponents=["local"], options={"rounds": 3})["id"]
    first = ada.post(f"/games/{game}/start")["seats"][0]["name"]
    table = visit(ada, game).open()
    expect(table.headline).to_have_text(f"{first} to move")
    expect(table.page.locator("#remainder")).to_have_text("3 rounds left")

    previews = play_by_keyboard(table)

    view = table.expect_final_scores()
    assert previews == {turn: view["history"][turn]["score"] for turn in previews}
    assert {view["history"][turn]["seat"] for turn in previews} == {0, 1}


def test_rated_timed_literati_in_two_browsers_with_a_challenge_of_each_outcome(hall, visit):
    players = [Player.account(hall.url) for _ in range(2)]
    clock = {"bank_seconds": 1800, "increment_seconds": 5}
    game = start_game(*players, rules="literati", rated=True, challenge="strict", clock=clock)
    ada, ben = in_turn_order(game, *players)
    tables = first, second = [visit(player, game).open() for player in (ada, ben)]

    # A non-word is challenged off: board, rack and score are as before.
    before, rack = first.view(), first.rack()
    first.play(non_word(before), before)
    second.wait_for_turn(1)
    second.square("H8").click()
    expect(second.dialog).to_contain_text("No definition while it can be challenged")
    second.button("Close").click()
    second.press("challenge")
    second.dialog.get_by_role("button", name="Challenge").click()
    outlast_double_tap()
    expect(first.detail).to_contain_text("is not a word")
    expect(first.page.locator("#moves")).to_contain_text("was taken back")
    expect(first.scores).to_have_text(["0", "0"])
    expect(second.headline).to_have_text("Your turn")
    assert sorted(first.rack()) == sorted(rack)
    assert first.board() == second.board() == before["board"]

    # A good word is challenged: it stands, and the challenger loses the turn but no time.
    view, word = with_a_word(ben, game, ada)
    second.wait_for_turn(view["turn"])
    second.play(word, view)
    first.wait_for_turn(view["turn"] + 1)
    first.press("challenge")
    first.dialog.get_by_role("button", name="Challenge").click()
    outlast_double_tap()
    expect(second.detail).to_contain_text("Challenge failed")
    expect(second.headline).to_have_text("Your turn")
    minutes, seconds = divmod(-(-first.view()["seats"][0]["clock_ms"] // 1000), 60)
    for table in tables:
        expect(table.page.locator(".seat-clock").first).to_have_text(f"{minutes}:{seconds:02}")

    # Unchallenged, anything stands, and whole racks empty the bag soonest.
    while (view := first.view())["status"] == "playing":
        if view["to_move"] is None:
            last = tables[view["open_challenge"]["undecided"][0]]
            last.button("Accept").click()
            expect(last.page.locator("#result")).to_be_visible()
        else:
            mover = tables[view["to_move"]]
            mover.wait_for_turn(view["turn"])
            mover.play(non_word(view := mover.view()), view)

    for table in tables:
        view = table.expect_final_scores()
        assert table.board() == view["board"]
        for seat in view["seats"]:
            expect(table.page.locator(".tally")).to_contain_text(f"Rating {seat['rating']}")


def test_three_player_letterpress_on_the_plus_board_by_touch(hall, visit):
    ada, ben = Player.guest(hall.url, "Ada"), Player.guest(hall.url, "Ben")
    game = start_game(ada, ben, rules="letterpress", computers=["normal"], board="plus")
    tables = {
        player.view(game)["you"]: visit(player, game, device=SMALL_PHONE).open()
        for player in (ada, ben)
    }

    with ada.watching(f"/games/{game}") as live:
        turn = 0
        while True:
            view = live.until(
                lambda v, turn=turn: v["turn"] >= turn and v["to_move"] in (*tables, None)
            )
            if view["status"] == "finished":
                break
            table, turn = tables[view["to_move"]], view["turn"] + 1
            table.wait_for_turn(view["turn"])
            if (action := any_move(view))["type"] == "pass":
                table.play(action, view)
            else:
                table.tap_move(action)
                table.tap(table.page.locator("#play"))

    for table in tables.values():
        view = table.expect_final_scores()
        expect(table.page.get_by_role("gridcell")).to_have_count(33)
        shown = table.page.locator("#board .press-tile").evaluate_all(
            "(tiles) => tiles.map((tile) => tile.dataset.seat ?? '.').join('')"
        )
        assert shown == "".join(view["owners"]).replace("#", "")
        expect(table.page.locator("#board [data-blocked]")).to_have_count(len(view["blocked"]))
        assert not overflows(table.page)
    assert accessibility_faults(table.page) == []
