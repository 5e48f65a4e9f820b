"""Names, levels and verdicts are whole at every width, and nothing covers the board."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.game.moves import play_of
from tests.support.api import Player, in_turn_order, start_game
from tests.support.browser import PHONE, SMALL_PHONE
from tests.support.clipping import clipped_text

SCREENS = ((320, 568), (360, 640), (390, 844), (1280, 720))
LONG_NAMES = ("Wolfeschlegelsteinhausenbergerdorff the Third, Esq", "María de los Ángeles Ruiz")
CLOCK = {"bank_seconds": 1800}


def faults_at_each_width(page, selector):
    faults = []
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        faults += [f"{width} px, {fault}" for fault in clipped_text(page, selector)]
    return faults


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("width: 60px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap", "cut"),
        ("width: 60px; height: 20px; overflow: hidden", "cut"),
        ("width: 60px; background: red; white-space: nowrap", "cut"),
        ("margin-left: 330px; white-space: nowrap", "cut"),
        ("margin-bottom: -18px", "covered"),
        ("width: 80px", None),
    ],
)
def test_the_check_for_clipping_finds_each_kind(new_page, style, fault):
    page = new_page(device={"viewport": {"width": 360, "height": 640}})
    patch = "<div style='height: 18px; background: gold'></div>"
    page.set_content(f"<main><div style='{style}'>Computer (master)</div>{patch}</main>")
    assert clipped_text(page, "main") == ([f"{fault}: Computer (master)"] if fault else [])


def test_six_names_and_levels_are_whole_in_play_and_in_the_tally(hall, visit):
    people = [Player.guest(hall.url, name) for name in (*LONG_NAMES, "Guest 8912", "You")]
    game = start_game(
        *people, rules="letterpress", computers=["relaxed", "master"], clock=CLOCK, rounds=5
    )
    page = visit(people[-1], game, device=PHONE).open().page
    names = page.locator(".seat-name")
    for name in (*LONG_NAMES, "Computer (relaxed)", "Computer (master)"):
        expect(names.filter(has_text=name)).to_have_count(1)
    expect(names.filter(has_text="You")).to_have_text("You")
    expect(page.locator("#seats .person-mark.guest")).to_have_count(3)
    assert faults_at_each_width(page, "#seats, #status") == []

    for player in people:
        player.act(player.view(game), {"type": "resign"}, turn=None)
    expect(page.locator(".tally")).to_be_visible()
    expect(page.locator(".seat-trophy:visible")).not_to_have_count(0)
    assert faults_at_each_width(page, "#seats, #status") == []
    assert faults_at_each_width(page, "#tally") == []


def test_the_verdict_on_three_words_is_whole(hall, visit):
    people = [Player.guest(hall.url, name) for name in (*LONG_NAMES, "Guest 8912")]
    game = start_game(*people, rules="literati", challenge="strict", clock=CLOCK)
    first, second, third = in_turn_order(game, *people)
    page = visit(third, game, device=PHONE).open().page
    view = first.view(game)
    first.act(view, play_of(["H8", "I8"], view["rack"][:2]))
    for player in (second, third):
        player.act(player.view(game), {"type": "accept"})
    view = second.view(game)
    squares = [f"{column}9" for column in "HIJKLMN"]
    view = second.act(view, play_of(squares, sorted(view["rack"])))
    assert len(view["history"][-1]["words"]) == 3

    third.act(third.view(game), {"type": "challenge"})
    expect(page.locator("#status")).to_contain_text(re.compile("not (a word|words)"))
    assert faults_at_each_width(page, "#seats, #status") == []


@pytest.mark.parametrize("rules", ["letterio", "letterpress"])
def test_the_first_tip_covers_no_row(duel, visit, rules):
    game, ada, _ = duel(rules=rules)
    page = visit(ada, game, device=SMALL_PHONE, tips=True).open().page
    tip, board = (page.locator(part).bounding_box() for part in ("#tips", "#board"))
    assert tip["y"] + tip["height"] <= board["y"]


def test_a_count_stands_nearer_to_its_own_unseen_tile_than_to_the_next(duel, visit):
    game, ada, _ = duel()
    page = visit(ada, game).open().page
    for width in (1160, 1440):
        page.set_viewport_size({"width": width, "height": 900})
        gaps = page.locator(".in-view li").evaluate_all(
            """(items) => items.slice(1).flatMap((item, index) => {
                const [tile, count] = [item.firstChild, items[index].lastChild].map(
                    (part) => part.getBoundingClientRect());
                return tile.top < count.bottom ? [tile.left - count.right] : [];
            })"""
        )
        assert min(gaps) >= 6
