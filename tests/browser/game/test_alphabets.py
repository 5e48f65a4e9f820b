"""Games in each bundled language, typed as its keyboards type."""

import pytest
from playwright.sync_api import expect

from tests.support.api import Refused
from tests.support.browser import SMALL_PHONE, overflows
from tests.support.waiting import wait_until


def strike(page, *keys):
    """Keys that Playwright's American keyboard lacks: each a key, or the fields of its event."""
    devtools = page.context.new_cdp_session(page)
    for key in keys:
        fields = {"key": key} if isinstance(key, str) else key
        for kind in ("keyDown", "keyUp"):
            devtools.send("Input.dispatchKeyEvent", {"type": kind, **fields})
    devtools.detach()


ALT, CONTROL, SHIFT = 1, 2, 8
OPTION_U = {"key": "Dead", "code": "KeyU", "modifiers": ALT}
OPTION_E = {"key": "Dead", "code": "KeyE", "modifiers": ALT}
ALT_GR_N = {"key": "ñ", "modifiers": ALT | CONTROL}
SHIFTED_U = {"key": "Shift", "modifiers": SHIFT}, {"key": "U", "modifiers": SHIFT}


@pytest.mark.parametrize(
    ("words", "rack", "ways"),
    [
        (
            "de",
            "ÖÄAESS?",
            [
                (["ö", "ß"], "ÖSS"),
                (["Dead", "a", "a"], "ÄA"),
                (["Dead", "ä", "é"], "ÄE"),
                ([OPTION_U, "o", OPTION_E, "a"], "ÖA"),
                (["Dead", *SHIFTED_U, "ж", {"key": "e", "modifiers": CONTROL}], "ü"),
            ],
        ),
        ("es", "ÑÑÑNOAU", [(["ñ", "Dead", "n", ALT_GR_N, "n", "Dead", "o", "á"], "ÑÑÑNOA")]),
    ],
)
def test_accents_are_typed_by_their_own_keys_and_by_dead_ones(duel, deal, visit, words, rack, ways):
    deal(racks=[rack])
    game, ada, _ = duel(words=words)
    table = visit(ada, game).open()
    table.square("H8").click()
    for keys, laid in ways:
        strike(table.page, *keys)
        assert table.board()[7].strip(".") == laid
        table.page.keyboard.press("Escape")


def test_a_blank_may_be_any_letter_of_the_alphabet(duel, deal, visit):
    deal(racks=["?UAEIOS"])
    game, ada, ben = duel(words="es")
    table = visit(ada, game, device=SMALL_PHONE).open()
    table.tap(table.rack_tile("?"))
    table.tap(table.square("H8"))
    expect(table.dialog.locator(".alphabet button")).to_have_text([*"ABCDEFGHIJKLMNÑOPQRSTUVWXYZ"])
    assert not overflows(table.page)
    table.name_blank("Ñ")
    expect(table.square("H8")).to_have_text("Ñ")

    table.reload()
    table.tap_move({"tiles": [{"at": "I8", "letter": "U"}]})
    table.tap(table.page.locator("#play"))
    table.wait_for_turn(1)
    assert ben.view(game)["board"][7].strip(".") == "ñU"


def best_hint(player, game):
    def ask():
        try:
            return player.post(f"/games/{game}/hint")["moves"]
        except Refused as refusal:
            if refusal.code != "unavailable":  # The computer may still be reading the list.
                raise
            return None

    moves = [move["action"] for move in wait_until(ask, "a hint")]
    return next((move for move in moves if move["type"] in ("play", "word")), {"type": "pass"})


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("words", "rules"),
    [
        *((words, "letterio") for words in ("modern", "de", "fr")),
        *((words, "literati") for words in ("nl", "es")),
        *((words, "letterpress") for words in ("modern", "nl", "de", "fr", "es")),
    ],
)
def test_a_whole_game_against_the_computer(solo, deal, visit, words, rules):
    if rules != "letterpress" and words != "de":
        deal(bag="AEEINRST?")  # One game through a full bag is enough.
    game, ada = solo(rules=rules, words=words)
    table = visit(ada, game).open()
    while (view := table.wait_for_own_turn_or_end())["status"] == "playing":
        action = best_hint(ada, game)
        if tiles := action.get("tiles"):
            table.square(tiles[0]["at"]).click()
            if len(tiles) > 1 and tiles[0]["at"][0] == tiles[1]["at"][0]:
                table.page.keyboard.press("Space")
            keys = (
                {"key": t["letter"], "modifiers": SHIFT} if t.get("blank") else t["letter"].lower()
                for t in tiles
            )
            strike(table.page, *keys)
            table.page.keyboard.press("Enter")
            table.wait_for_turn(view["turn"] + 1)
        else:
            table.play(action, view)

    view = table.expect_final_scores()
    assert {entry["seat"] for entry in view["history"] if entry["words"]} == {0, 1}
    if rules != "letterpress":
        assert table.board() == view["board"]
