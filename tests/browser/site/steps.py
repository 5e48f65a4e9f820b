"""Steps that several tests of the site take."""

import re

from playwright.sync_api import expect

from tests.support.api import PASSWORD, Player, in_turn_order, start_game

GAME_PATH = re.compile(r"/games/(\w+)$")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def opened_game(page, hall):
    """Wait until the page is a game's, and give a watcher's view of that game."""
    page.wait_for_url(GAME_PATH)
    return Player(hall.url).view(GAME_PATH.search(page.url)[1])


def expect_board(page):
    expect(page.locator("main.is-ready #board")).to_be_visible()


def expect_badges(page, *phrases):
    expect(page.locator("#summary-options li")).to_have_text(list(phrases))


def open_table(host, rules="letterio", opponents=("open",), **options):
    return host.post("/games", rules=rules, opponents=opponents, options=options)["id"]


def pick_opponent(page, title):
    page.get_by_role("dialog").get_by_role("button", name=title).click()


def pick_step(page, step):
    slider = page.get_by_role("slider", name="Step")
    slider.click(position={"x": slider.bounding_box()["width"] * (step - 0.5) / 10, "y": 20})


def pick_computer(page, step):
    expect(page.locator("dialog[open]:not(.is-settling)")).to_be_visible()
    pick_step(page, step)
    pick_opponent(page, "Seat the computer")


def game_row(page, section, game):
    return page.locator(f"#{section} a[href='/games/{game}']")


def win_by_resignation(winner, loser, **options):
    game = start_game(winner, loser, **options)
    for player in in_turn_order(game, winner, loser):
        player.move(player.view(game))
    loser.act(loser.view(game), {"type": "resign"})
    return game


def give_turn(game, player, opponent):
    view = opponent.view(game)
    if view["to_move"] == view["you"]:
        opponent.move(view)
    assert player.view(game)["to_move"] == player.view(game)["you"]


def submit_credentials(page, name, password=PASSWORD):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(password)
    page.keyboard.press("Enter")
