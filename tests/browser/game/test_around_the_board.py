"""Chat, watchers, tips, hints, and the ways in which a game ends and begins again."""

import re

from playwright.sync_api import expect

from tests.browser.game.moves import non_word, own_turn
from tests.support.amateur import PASS
from tests.support.api import Player
from tests.support.browser import SMALL_PHONE, accessibility_faults, overflows
from tests.support.waiting import wait_until

MARKUP = "<img src=x onerror=alert(1)> 🎉"
RIGHT_TO_LEFT = "مريم بنت عبد الله الطويلة جدا"


def test_names_and_chat_show_as_text_and_a_player_can_be_muted(duel, visit):
    game, *players = duel(names=(MARKUP, RIGHT_TO_LEFT))
    table = visit(players[0], game, device=SMALL_PHONE).open()
    page, other = table.page, players[1]
    expect(page.locator(".seat-name bdi")).to_have_text([player.name for player in players])

    said = ["<script>alert(1)</script> &amp; 👩‍👩‍👧", "שלום, עולם! " + "w" * 300]
    for text in said:
        other.post(f"/games/{game}/chat", text=text)
    expect(page.locator("#toast")).to_contain_text("שלום")
    table.button(re.compile("More.*new message")).tap()
    page.get_by_label("Message", exact=True).fill("<b>hello</b>")
    page.keyboard.press("Enter")
    messages = page.locator(".chat-message > bdi")
    expect(messages).to_have_text([*said, "<b>hello</b>"])
    assert messages.nth(1).evaluate("(text) => getComputedStyle(text).direction") == "rtl"
    assert accessibility_faults(page) == []

    page.locator(".chat-author").first.tap()
    table.dialog.get_by_role("button", name="Mute").tap()
    expect(messages).to_have_text(["<b>hello</b>"])

    other.act(players[0].act(table.view(), PASS), {"type": "resign"})
    expect(page.locator(".tally bdi")).to_have_text([player.name for player in players])
    assert page.locator("main img, main script:not([type]), #chat b").count() == 0
    assert not overflows(page)
    table.open("/review")
    expect(page.locator("#miss-list bdi")).to_have_text([player.name for player in players])
    assert not overflows(page)


def test_the_computers_reply_is_announced_and_leaves_the_focus_in_the_chat(solo, visit):
    game, ada = solo()
    table = visit(ada, game).open()
    table.page.keyboard.press("/")
    table.page.keyboard.type("good lu")
    ada.move(view := table.view())
    table.wait_for_turn(view["turn"] + 2)
    expect(table.announcer).to_contain_text(
        re.compile(r"Computer \(relaxed\) (played|swapped|passed)")
    )
    table.page.keyboard.type("ck")
    expect(table.page.get_by_label("Message", exact=True)).to_have_value("good luck")
    expect(table.draft).to_have_count(0)
    table.page.keyboard.press("Escape")
    expect(table.square("H8")).to_be_focused()


def test_a_watcher_is_sent_no_rack_at_load_or_after_a_move(hall, duel, visit):
    game, ada, ben = duel(rules="literati", challenge="strict")
    table, sent = visit(Player(hall.url), game), []
    table.page.on("websocket", lambda socket: socket.on("framereceived", lambda m: sent.append(m)))
    table.open()
    ada.act(view := ada.view(game), non_word(view))
    ben.act(ben.view(game), {"type": "swap", "letters": "?"})
    table.wait_for_turn(2)

    assert table.board() == ada.view(game)["board"]
    sent.append(table.page.text_content("#game-view"))
    assert len(sent) > 1
    assert not re.search(r'"(rack|letters)": ?"', "".join(sent))
    expect(table.hand).to_have_count(0)
    expect(table.page.locator("#play")).to_be_hidden()
    expect(table.page.locator("#tab-chat")).to_be_hidden()


def test_tips_show_once_and_a_hint_lays_out_a_move(solo, visit):
    game, ada = solo(rules="letterpress")
    table = visit(ada, game, tips=True).open()
    tips = table.page.get_by_role("region", name="Tips")
    expect(tips).to_contain_text("spell a word")
    table.button("Next tip").click()
    expect(tips.locator("p:visible")).to_contain_text("block")
    table.button("Dismiss tips").click()
    table.reload()
    expect(tips).to_be_hidden()

    turn = table.view()["turn"]
    table.press("hint")
    expect(table.detail).to_contain_text("Hint 1 of")
    word = table.rack()
    table.press("play")
    table.wait_for_turn(turn + 1)
    assert own_turn(ada, game)["history"][turn]["words"] == [word]


def test_resigning_and_a_last_pass_ask_first(duel, visit):
    game, ada, ben = duel()
    ben.act(ada.act(ada.view(game), PASS), PASS)
    table = visit(ada, game).open()
    expect(table.page.locator("#hint")).to_be_hidden()
    settling = "Passing ends the gameEach player then loses the value of the tiles left"
    for button, question in (("pass", settling), ("resign", "Resign?")):
        table.press(button)
        expect(table.dialog).to_contain_text(question)
        table.button("Cancel").click()
    assert table.view()["status"] == "playing"
    table.press("resign")
    table.dialog.get_by_role("button", name="Resign").click()
    expect(table.headline).to_have_text(f"{ben.name} won")


def test_rematch_clicked_twice_makes_one_game_for_both(duel, visit):
    game, ada, ben = duel(rules="letterpress", board="large")
    ben.act(ada.act(ada.view(game), PASS), {"type": "resign"})
    first, second = visit(ada, game).open(), visit(ben, game).open()
    first.page.locator("#rematch").dblclick()
    expect(second.detail).to_contain_text(f"{ada.name} asks for a rematch.")
    second.press("rematch")

    rematch = ada.view(game)["rematch_id"]
    for table in (first, second):
        expect(table.page).to_have_url(f"/games/{rematch}")
        expect(table.page.get_by_role("gridcell")).to_have_count(36)
    assert {each["id"] for each in ada.get("/me/games")["games"]} == {game, rematch}
    expect(second.headline).to_have_text("Your turn")


def test_sounds_and_motion_can_be_turned_off(duel, visit):
    game, ada, _ = duel(rules="letterpress")
    table = visit(ada, game, reduced_motion="no-preference")
    table.page.add_init_script(
        """window.counts = { start: 0, animate: 0 };
        for (const [kind, name] of [[AudioScheduledSourceNode, "start"], [Element, "animate"]]) {
          const real = kind.prototype[name];
          kind.prototype[name] = function (...rest) {
            counts[name]++;
            return real.apply(this, rest);
          };
        }"""
    )
    table.open().lay({"cells": ["A1"]})
    wait_until(lambda: all(table.page.evaluate("Object.values(counts)")))

    table.press("mute")
    table.page.emulate_media(reduced_motion="reduce")
    table.reload()
    table.lay({"cells": ["B1"]})
    expect(table.hand).to_have_count(2)
    # This timer fires after any that the tap set.
    settled = "new Promise((done) => setTimeout(() => done(Object.values(counts)), 100))"
    assert not any(table.page.evaluate(settled))
