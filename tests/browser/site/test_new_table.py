import pytest
from playwright.sync_api import expect

from letterhall.rules import RULE_SETS
from letterhall_web.pages.catalogue import GAMES
from tests.browser.site.steps import (
    button,
    expect_badges,
    expect_board,
    opened_game,
    pick_computer,
    pick_opponent,
)
from tests.support.api import Player
from tests.support.browser import PHONE
from tests.support.game_page import Finger, centre


def choose(page, name):
    page.get_by_role("radio", name=name).locator("visible=true").check()


def open_shape_editor(page):
    page.goto("/new?rules=letterpress")
    page.get_by_text("More options").click()
    choose(page, "Draw one")
    page.locator(".shape-grid").evaluate("(grid) => grid.scrollIntoView({block: 'center'})")
    return page.locator("#shape-editor").get_by_role("status")


def test_every_game_is_on_offer():
    assert GAMES.keys() == RULE_SETS.keys()


def test_each_preset_asks_for_its_own_options_whatever_came_before(new_page):
    page = new_page(allow=["ERR_FAILED"])
    page.goto("/new")
    page.route("**/api/v1/games", lambda route: route.abort())
    for game in GAMES.values():
        choose(page, game.title)
        for preset in reversed(game.presets):
            choose(page, preset.title)
            with page.expect_request("**/api/v1/games") as sent:
                page.click("#create")
            expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
            table = sent.value.post_data_json
            given = {name: value for name, value in table["options"].items() if value is not None}
            wanted = {name: value for name, value in preset.options.items() if value is not None}
            assert wanted | given == wanted
            assert wanted.keys() - given.keys() <= {"board"}
            assert (table["rules"], len(table["opponents"]) + 1) == (game.name, preset.seats)


def test_the_folded_options_reach_the_table(new_page, hall):
    page = new_page(Player.account(hall.url), allow=["status of 400"])
    page.goto("/new?rules=literati")
    expect(page.get_by_role("radio", name="Strict")).to_be_hidden()
    page.get_by_text("More options").click()
    choose(page, "Per turn")
    page.get_by_label("Time for a turn", exact=True).fill("1.5")
    page.get_by_label("Time for a turn: unit").select_option("hours")
    choose(page, "Friendly")
    page.get_by_role("switch", name="Rated").check()
    button(page, "Open the table").click()
    expect(page.get_by_role("alert")).to_contain_text("rated")

    choose(page, "Strict")
    button(page, "Open the table").click()
    assert opened_game(page, hall)["options"]["clock"] == {"turn_seconds": 5400}
    expect_badges(page, "90 minutes a turn", "Rated", "Strict challenges", "By link only")


def test_only_a_crossword_is_offered_overtime_and_points_for_a_challenge(new_page, hall):
    page = new_page()
    page.goto("/new?rules=classic")
    choose(page, "Club")
    page.get_by_text("More options").click()
    page.get_by_label("A mistaken challenge").select_option("Gives away 10 points")
    page.get_by_label("Minutes of overtime").fill("3")
    button(page, "Open the table").click()
    assert opened_game(page, hall)["options"]["clock"]["overtime_seconds"] == 180
    expect_badges(
        page, "25 minutes each", "3 minutes of overtime", "10-point challenges", "By link only"
    )

    page.goto("/new?rules=letterpress")
    page.get_by_text("More options").click()
    choose(page, "Per game")
    choose(page, "Strict")
    expect(page.get_by_label("Minutes of overtime")).to_be_hidden()
    expect(page.locator("[name=mistake] option:enabled")).to_have_count(2)


@pytest.mark.parametrize("rules", ["letterpress", "literati"])
def test_friends_on_one_device_and_the_computer_begin_at_once(new_page, hall, rules):
    page = new_page(device=PHONE)
    page.goto(f"/new?rules={rules}")
    page.get_by_role("button", name="A friend").tap()
    expect(page.get_by_role("switch", name="Matched to you")).to_be_checked()
    pick_opponent(page, "Someone beside me")
    page.get_by_label("Name of player 2").fill("Gran")
    page.get_by_label("Your name").fill("Ada")
    button(page, "Add a seat").tap()
    pick_computer(page, 2)
    button(page, "Start playing").tap()

    expect_board(page)
    seats = {seat["kind"]: seat["name"] for seat in opened_game(page, hall)["seats"]}
    assert seats == {"computer": "Computer (level-2)", "local": "Gran", "person": "Ada"}


@pytest.mark.parametrize("by", ["mouse", "finger"])
def test_a_drag_draws_a_board(new_page, hall, by):
    page = new_page(**{"device": PHONE} if by == "finger" else {})
    status = open_shape_editor(page)
    start, *rest = (centre(button(page, square)) for square in ("B4", "B3", "C3"))
    if by == "finger":
        finger = Finger(page)
        finger.carry(start, rest[0])
        finger.slide(rest[1])
        finger.let_go()
    else:
        page.mouse.move(*start)
        page.mouse.down()
        for point in rest:
            page.mouse.move(*point)
        page.mouse.up()
    expect(status).to_contain_text("28 tiles")

    button(page, "Open the table").click()
    assert opened_game(page, hall)["options"]["board"][:3] == ["###.###", ".....##", "......#"]


def test_a_tap_adds_a_tile_or_takes_it_away(new_page):
    page = new_page(device=PHONE)
    status = open_shape_editor(page)
    button(page, "Clear").tap()
    for square in ("A1", "B1", "A1"):
        button(page, square).tap()
    expect(page.locator(".shape-grid [aria-pressed=true]")).to_have_accessible_name("B1")
    expect(status).to_have_text("1 tile. A board needs at least 9 tiles.")


def test_a_board_in_two_pieces_is_refused_and_can_be_mended_by_keyboard(new_page, hall):
    page = new_page()
    status = open_shape_editor(page)
    button(page, "E5").focus()
    for key in ["ArrowUp"] * 4 + ["ArrowLeft", "Space"]:
        page.keyboard.press(key)
    expect(status).to_contain_text("must join up")
    button(page, "Open the table").click()
    expect(page.get_by_role("alert")).to_contain_text("must join up")

    button(page, "D1").press("ArrowRight")
    page.keyboard.press("Space")
    expect(page.locator("#new-table .problem")).to_be_hidden()
    button(page, "Open the table").click()
    assert opened_game(page, hall)["options"]["board"][:2] == ["##..###", "###.###"]

    page.go_back()
    expect(status).to_contain_text("27 tiles")
    expect(button(page, "D1")).to_have_attribute("aria-pressed", "true")


def test_a_quick_swipe_skips_no_square(new_page):
    page = new_page()
    status = open_shape_editor(page)
    button(page, "Clear").click()
    page.mouse.move(*centre(button(page, "A5")))
    page.mouse.down()
    page.mouse.move(*centre(button(page, "I5")))
    page.mouse.up()
    expect(status).to_contain_text("9 tiles.")


def test_limits_and_meanings_are_in_the_forms_own_words(new_page):
    page = new_page()
    page.goto("/new?rules=letterpress")
    page.get_by_text("More options").click()
    for clock, label, unit, amount, subject in (
        ("Per turn", "Time for a turn", "days", "9", "a turn"),
        ("Per turn", "Time for a turn", "seconds", "0", "a turn"),
        ("Per game", "Time each", "hours", "1e30", "each player"),
    ):
        choose(page, clock)
        page.get_by_label(label, exact=True).fill(amount)
        page.get_by_label(f"{label}: unit").select_option(unit)
        page.keyboard.press("Tab")
        button(page, "Open the table").press("Enter")
        expect(page.get_by_role("alert")).to_have_text(
            f"The time for {subject} must be from 5 seconds to 7 days."
        )
    for label, amount in (("Seconds added a move", "604801"), ("Rounds", "51"), ("Rounds", "1.5")):
        choose(page, "After set rounds")
        field = page.get_by_role("spinbutton", name=label)
        field.fill(amount)
        assert not field.evaluate("(field) => field.checkValidity()")

    choose(page, "Pairs")
    for board, most in (("Large", "two"), ("Huge", "four")):
        choose(page, board)
        expect(page.locator("#letters-pairs")).to_contain_text(
            f"no more than {most} of", use_inner_text=True
        )
