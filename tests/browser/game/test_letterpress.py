"""Spelling a Letterpress word, and what the page says of it."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, accessibility_faults
from tests.support.game_page import Finger, any_move, centre


def test_tapped_tiles_go_to_the_tray_to_be_reordered_or_removed(duel, visit):
    game, ada, _ = duel(rules="letterpress")
    table = visit(ada, game, device=PHONE).open()
    a, b, c, *_ = table.view()["board"][0]
    table.tap_move({"cells": ["A1", "B1", "C1"]})
    expect(table.hand).to_have_text([a, b, c])
    expect(table.page.locator(".seat-preview").first).to_have_text("→3")

    table.tap(table.hand.nth(1))
    expect(table.hand).to_have_text([a, c])
    finger = Finger(table.page)
    finger.carry(centre(table.hand.last), centre(table.hand.first))
    finger.let_go()
    expect(table.slots.first).to_have_accessible_name(f"{c}, C1, neutral")
    table.reload()
    expect(table.hand).to_have_text([c, a])
    table.press("recall")
    expect(table.hand).to_have_count(0)


def test_captures_are_previewed_and_typing_takes_the_most_useful_tile(duel, visit):
    # With challenges on, any letters stand. Forty-nine tiles must repeat a letter.
    game, ada, ben = duel(rules="letterpress", board="huge", challenge="friendly")
    board = ada.view(game)["board"]
    tiles = {f"{'ABCDEFG'[c]}{r + 1}": board[r][c] for r in range(7) for c in range(7)}
    far = [at for at in tiles if at not in ("A1", "B1", "A2")]
    twin = next(at for at in reversed(far) if [tiles[x] for x in far].count(tiles[at]) > 1)
    ada.act(ada.view(game), {"type": "word", "cells": ["A1", "B1", "A2", twin]})
    table = visit(ben, game).open()
    expect(table.square("A1")).to_have_accessible_name(re.compile(f"held by {ada.name}, blocked"))
    expect(table.square("A1").locator("[data-blocked] .mark")).to_be_visible()

    table.lay({"cells": ["A1", "B1", "A2"]})
    expect(table.detail).to_contain_text("is ruled out by")
    expect(table.page.locator(".seat-preview")).to_have_text(["→2", "→2"])
    assert accessibility_faults(table.page) == []
    table.page.keyboard.press(tiles[twin].lower())
    expect(table.slots.last).to_have_accessible_name(f"{tiles[twin]}, {twin}, held by {ada.name}")


def test_played_words_can_be_searched(duel, visit):
    game, ada, ben = duel(rules="letterpress")
    for player in (ada, ben):
        view = player.act(view := player.view(game), any_move(view))
    table = visit(ada, game).open()
    words, search = (
        table.page.locator("#moves .move-word:visible"),
        table.page.locator("#word-search"),
    )
    expect(words).to_have_text(view["played"][::-1])

    search.press_sequentially(view["played"][0].lower())
    expect(words).to_have_text([word for word in view["played"][::-1] if view["played"][0] in word])
    expect(table.hand).to_have_count(0)
    search.fill("qqq")
    expect(table.page.locator("#no-moves")).to_have_text("No played word matches.")


def test_the_second_player_takes_over_the_first_word(duel, visit):
    game, ada, ben = duel(rules="letterpress", fair_start=True)
    opener, second = visit(ada, game).open(), visit(ben, game, device=PHONE).open()
    expect(opener.detail).to_contain_text(f"{ben.name} may take over your first word")
    (word,) = ada.act(view := ada.view(game), any_move(view))["played"]
    expect(opener.detail).to_contain_text(f"{ben.name} may take it over.")
    expect(opener.page.locator("#take-over")).to_be_hidden()

    second.press("take-over")
    expect(opener.detail).to_have_text(f"{ben.name} took over {word} and its tiles.")
    expect(second.page.locator("#take-over")).to_be_hidden()
    assert [seat["score"] for seat in ada.view(game)["seats"]] == [0, len(word)]
